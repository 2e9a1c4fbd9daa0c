import type { Hono } from "hono";
import type { Html, Page, PageRequest } from "./page.ts";

/** Undefined is "not found". */
type Routes<Result> = Record<string, (request: PageRequest) => Promise<Result | undefined>>;

/** What one part of the viewer brings. Pages and fragments are read from one snapshot of the database. */
export interface Part {
  /** Its entries in the menu: each one's name and path. */
  menu?: Record<string, string>;
  pages?: Routes<Page>;
  /** Markup that a script puts into a page. */
  fragments?: Routes<Html>;
  /** Adds any other route, such as a download or a post. */
  routes?(app: Hono, context: PartContext): void;
}

export interface PartContext extends Omit<PageRequest, "query"> {
  /** Runs `render` on a read-only snapshot. */
  read<Result>(url: string, render: (request: PageRequest) => Promise<Result>): Promise<Result>;
  /** The whole document around a page. */
  framed(page: Page): Html;
}
