import type { ComponentChildren, JSX } from "preact";

interface Props {
  label: string;
  tabs: string[];
  current: string;
  onChange: (tab: string) => void;
  /** Those with a mistake in them. */
  flagged?: string[];
  children: ComponentChildren;
}

export function Tabs({ label, tabs, current, onChange, flagged = [], children }: Props): JSX.Element {
  const step = (event: KeyboardEvent & { currentTarget: HTMLElement }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    const place = (tabs.indexOf(current) + by + tabs.length) % tabs.length;
    event.preventDefault();
    onChange(tabs[place] ?? current);
    event.currentTarget.querySelectorAll("button")[place]?.focus();
  };
  return (
    <div>
      <div class="tabs" role="tablist" aria-label={label} onKeyDown={step}>
        {tabs.map((tab) => (
          <button
            key={tab}
            type="button"
            role="tab"
            class={flagged.includes(tab) ? "flagged" : ""}
            aria-selected={tab === current}
            tabIndex={tab === current ? 0 : -1}
            onClick={() => onChange(tab)}
          >
            {tab}
          </button>
        ))}
      </div>
      <div class="stack" role="tabpanel" aria-label={current}>
        {children}
      </div>
    </div>
  );
}
