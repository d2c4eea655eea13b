import type { Pages } from "../pages";
import type { Server } from "../server";
import type { Status } from "../status";
import type { Threads } from "../threads";

/** What every command is given. */
export interface Services {
  server: Server;
  pages: Pages;
  status: Status;
  threads: Threads;
}
