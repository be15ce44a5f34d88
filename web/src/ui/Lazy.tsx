import type { FunctionComponent, JSX } from "preact";
import { Failure } from "../api";
import { useFetched } from "../hooks";
import { Trouble } from "./Problems";

const GONE = "This page could not be downloaded. Go online, or reload if the site has been updated.";

/** A page whose code is downloaded when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>): FunctionComponent<Props> {
  return (props: Props): JSX.Element => {
    const { value: Page, failure } = useFetched("code", () =>
      load().catch(() => Promise.reject(new Failure(GONE, 404))),
    );
    return Page ? <Page {...props} /> : <Trouble failure={failure} />;
  };
}
