import { Redis, type RedisOptions } from "ioredis";
import { messageOf, PagewiseError } from "pagewise";

export const QUEUE_NAME = "pagewise";
const CONNECT_MILLISECONDS = 10_000;
const RECONNECT_MILLISECONDS = 1000;

export interface QueueOptions {
  /** Called with news for whoever watches, such as a lost connection. */
  onNotice?: (message: string) => void;
}

/** BullMQ blocks on copies of its client. If Redis is away as they start, it never closes them, and they keep trying. */
class ClientWithCopies extends Redis {
  readonly #copies: Redis[] = [];

  override duplicate(options?: Partial<RedisOptions>): Redis {
    // BullMQ gives a lazy copy one try, but waits for one that connects by itself.
    const copy = super.duplicate({ ...options, lazyConnect: false });
    this.#copies.push(copy);
    return copy;
  }

  override disconnect(reconnect?: boolean): void {
    super.disconnect(reconnect);
    if (!reconnect) for (const copy of this.#copies) copy.disconnect();
  }
}

/** A client that must connect at once, and from then on reconnects for as long as it takes. */
export async function connect(url: string, { onNotice }: QueueOptions): Promise<Redis> {
  const address = addressOf(url);
  const redis = new ClientWithCopies(url, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MILLISECONDS,
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(reject, CONNECT_MILLISECONDS, new Error("it does not answer"));
      redis.on("error", reject).connect().then(resolve, reject);
    });
  } catch (error) {
    redis.disconnect();
    // No `cause`: a refused command carries its arguments, and so the password.
    const reason = messageOf(error).replace(/,? with args.*/s, "") || (error as NodeJS.ErrnoException).code;
    throw new PagewiseError("io", `cannot reach Redis at ${address}: ${reason}`);
  } finally {
    clearTimeout(timer);
  }
  const watch = (): void => {
    redis.once("reconnecting", () => {
      onNotice?.(`lost Redis at ${address}; waiting for it to come back`);
      redis.once("ready", watch);
    });
  };
  watch();
  return redis;
}

/** The part of the URL that is fit to show. */
function addressOf(url: string): string {
  const parsed = URL.parse(url);
  // An "@" further on means that a password was cut short, and its start taken for the port.
  // A database that is no number would silently be the first.
  const isWhole =
    parsed?.hostname && /^(\/\d*)?$/.test(parsed.pathname) && !`${parsed.search}${parsed.hash}`.includes("@");
  if (parsed && isWhole && /^rediss?:$/.test(parsed.protocol) && !/%(?![\da-f]{2})/i.test(url)) return parsed.host;
  const form = "redis://[USER:PASSWORD@]HOST[:PORT][/DB] or rediss://..., with the password percent-encoded";
  throw new PagewiseError("usage", `the queue must be given as ${form}`);
}
