import { expect, it } from "vitest";
import { date, range } from "./markedEvents.ts";

/** The start and the end of each fact, with "!" where it has stopped. */
const courses = (marked, language) =>
  date(marked, { language })
    .events.filter(({ domain }) => domain)
    .map(({ bestDate, endDate, stopped }) => `${bestDate ?? ""}..${endDate ?? ""}${stopped ? "!" : ""}`)
    .join(" ");

// biome-ignore format: a table
it.each([
  ["She [completed](past in 0) [chemotherapy](past in 0 drug) in March 2020.", "..2020-03-16!"],
  ["[Apixaban](past from 0 drug) was [stopped](past) on May 3.", "..2021-05-03!"],
  ["On May 3 we [discontinued](past in 0) the [lithium](past drug) and [valproate](past drug).", "..2021-05-03! ..2021-05-03!"],
  ["We [stopped](past) [ramipril](past drug) and [losartan](ongoing drug) was started.", "..! .."],
  ["Takes [aspirin](ongoing drug), [statin](ongoing drug), [warfarin](past drug) held.", ".. .. ..!"],
  ["[Furosemide](past drug) for [edema](ongoing condition) was [stopped](past) yesterday.", "..2021-06-14! .."],
  ["He has been off [methotrexate](past over 0 drug) for two weeks.", "..2021-06-01!"],
  ["He [completed](past) [amoxicillin](past over 0 drug) for two weeks.", "..!"],
  ["[Smoked](past from 0 habit) since 1970. [Quit](past in 1) in 1995.", "1970-07-02..1995-07-02!"],
  ["A former [smoker](past habit) with [asthma](ongoing condition).", "..! .."],
  ["Discontinue [naproxen](ongoing drug).", "..2021-06-15!"],
  ["Her [metformin](past drug) is on hold.", "..!"],
  ["The [rash](past condition) [resolved](past in 0) on May 3.", "..2021-05-03!"],
  ["She had [cisplatin](past from 0 drug) from March 2 to April 9.", "2021-03-02..2021-04-09"],
  ["Continue [enoxaparin](ongoing until 0 drug) until July 2.", "..2021-07-02"],
  ["On May 3 she took [cefalexin](past from 0 over 1 drug) for 7 days.", "2021-05-03..2021-05-10"],
  ["The [ultrasound](past in 0 procedure) was completed on May 3.", "2021-05-03.."],
  ["He was advised to quit [smoking](ongoing habit).", ".."],
  ["She has not stopped [drinking](ongoing habit).", ".."],
  ["He [smokes](ongoing habit), and quit his job.", ".."],
  ["We will operate once the [pneumonia](ongoing condition) has resolved.", ".."],
  ["Well until May 3, when [vertigo](past in 0 condition) began.", "2021-05-03.."],
])("%s", (marked, expected) => expect(courses(marked, "en")).toBe(expected));

// biome-ignore format: a table
it.each([
  ["[Alcool](past in 0 habit) sevré en 2012.", "..2012-07-01!"],
  ["[Tabac](ongoing habit) non sevré.", ".."],
  ["[Amiodarone](past drug) arrêtée depuis 3 jours.", "..2021-06-12!"],
  ["Arrêt du [Préviscan](past in 0 drug) le 3 mai.", "..2021-05-03!"],
  ["[Rocéphine](past from 0 drug) du 3 au 9 mai.", "2021-05-03..2021-05-09"],
  ["[Lombalgie](ongoing condition), arrêt de travail.", ".."],
])("%s", (marked, expected) => expect(courses(marked, "fr")).toBe(expected));

it("turns a link that starts a course at its stop into one that ends it there", () => {
  const { events, links } = date("She finished [radiotherapy](past in 0 procedure) in March 2020.");
  expect(links).toEqual([{ source: 0, type: "ENDS-ON", target: 1 }]);
  expect([range(events[0].startsWithin), range(events[0].endsWithin)]).toEqual([
    "..2020-03-31",
    "2020-03-01..2020-03-31",
  ]);
});
