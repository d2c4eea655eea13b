import type { Follower } from "../follower";
import type { Pages } from "../pages";
import type { Server } from "../server";

/** What every command is given. */
export interface Services {
  server: Server;
  pages: Pages;
  follower: Follower;
}
