import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Me } from "../answers";

export const OWNER: Me = { is_guest: false, name: null, invitation: null };

export const MeContext = createContext(OWNER);

export function useMe(): Me {
  return useContext(MeContext);
}

/** The link for guests. With a guest's id it is their own, and with "new" it makes room for another. */
export function guestLink({ invitation }: Me, id?: string): string {
  return `${location.origin}/${invitation}${id ? `.${id}` : ""}`;
}
