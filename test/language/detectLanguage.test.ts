import { expect, test } from "vitest";
import { detectLanguage } from "../../lib/language/detectLanguage.ts";

test.each([
  ["en", "She has had a cough for a week."],
  ["en", "HTN, DM2, s/p CABG. LA 4.1 cm, PE neg, OS 20/20, Na 140, α-thal."],
  ["en", "Café au lait spots and déjà vu were noted."],
  ["en", ""],
  ["fr", "Pas de fievre ni de toux."],
  ["fr", "Cholécystectomie 2019."],
  ["fr", "AVC il y a un an, a la suite de quoi il ne se lève plus."],
  ["es", "Paciente de 40 años que refiere dolor en el pecho desde hace tres días, sin fiebre."],
  ["pt", "Paciente de 40 anos com dor no peito há três dias, sem febre e não refere tosse."],
  ["it", "Il paziente di 40 anni ha dolore al petto da tre giorni, senza febbre."],
  ["de", "Die Patientin hat seit drei Tagen Schmerzen in der Brust und kein Fieber."],
  ["nl", "De patiënt heeft sinds drie dagen pijn op de borst en geen koorts."],
  ["ru", "Больной жалуется на боль в груди. ECG, CT."],
  ["ja", "患者は三日前から胸の痛みがあります。"],
  ["zh", "患者胸痛三天，无发热。"],
])("%s: %s", (language, text) => expect(detectLanguage(text)).toBe(language));
