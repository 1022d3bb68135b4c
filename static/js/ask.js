/** One request, with a time limit. It gives null where no whole reply came. */
export async function ask(url, { patience = 5000, ...options } = {}) {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), patience);
  try {
    const reply = await fetch(url, { ...options, redirect: "manual", signal: waiting.signal });
    // The only redirect is to pairing.
    return { status: reply.type === "opaqueredirect" ? 403 : reply.status, text: await reply.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
