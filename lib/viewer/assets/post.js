/** Sends a verdict. What it throws has a message for the reviewer. */
export async function post(path, body) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, request).catch(() => {
    throw new Error("The viewer does not answer. Is `chronoscope serve` still running?");
  });
  if (response.status === 405) throw new Error("Nothing was recorded. Start `chronoscope serve` with --reviewer NAME.");
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}
