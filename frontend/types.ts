/** The protocol's types, with names for the parts of it that the table passes around. */

import type { Box, Protocol, Remark } from "./protocol";

export type * from "./protocol";

/** A card's text form, like "10H". */
export type Card = string;
export type Kind = Box["kind"];
export type Basis = NonNullable<Remark["basis"]>;
export type Intent = Protocol["intent"];
export type Reply = Protocol["reply"];
export type Aid = Protocol["snapshot"]["aids"][number];
export type Whereabouts = Protocol["odds"]["grid"][number];
