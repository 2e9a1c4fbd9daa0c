import { once } from "node:events";
import type { AddressInfo, Server, Socket } from "node:net";
import { UsageError } from "../../errors.ts";

const LOOPBACK = "127.0.0.1";

export interface Listener {
  port: number;
  close(): Promise<void>;
}

/** Listens on loopback only. `flag` is the option that chooses another port. */
export async function listen(server: Server, port: number, flag: string): Promise<Listener> {
  const sockets = new Set<Socket>();
  server.on("connection", (socket: Socket) => sockets.add(socket.once("close", () => sockets.delete(socket))));
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "EADDRINUSE" && code !== "EACCES") throw error;
    throw new UsageError(`Port ${port} is ${code === "EACCES" ? "reserved" : "in use"}. Choose another with ${flag}.`);
  }
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), "close");
    },
  };
}
