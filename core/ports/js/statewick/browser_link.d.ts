import type { Link, LinkOptions } from "./link_types.js";

/** Turns the link on. It keeps dialling until the editor is there. */
export function link(options?: LinkOptions): Link;
