import { LINK_TYPES } from "../timelines/timeline.ts";
import { ENTITY_TYPES, PROPERTIES } from "./noteSchema.ts";

export const ANAFORA_SCHEMA_FILE = "chronoscope.schema.xml";

const LOOKS = { event: 'color="00ccff" hotkey="e"', time: 'color="ffcc00" hotkey="t"' };

const choice = (name: string, values: readonly string[]) =>
  `<property type="${name}" input="choice">,${values.join(",")}</property>`;

const definition = (tag: string, attributes: string, properties: string[]) => `      <${tag} ${attributes}>
        <properties>
${properties.map((property) => `          ${property}\n`).join("")}        </properties>
      </${tag}>
`;

/** Anafora refuses a file with a property that its schema lacks, and THYME's schema has none of ours. */
export function anaforaSchema(): string {
  const entities = (["event", "time"] as const).map((kind) =>
    definition(
      "entity",
      `type="${ENTITY_TYPES[kind]}" ${LOOKS[kind]}`,
      PROPERTIES[kind].map(({ name, values }) =>
        values ? choice(name, values) : `<property type="${name}" input="text"/>`,
      ),
    ),
  );
  const end = (name: string) =>
    `<property type="${name}" input="list" maxlink="1" instanceOf="${Object.values(ENTITY_TYPES).join(",")}"/>`;
  const link = definition("relation", 'type="TLINK" color="cc99ff" hotkey="l"', [
    end("Source"),
    choice("Type", LINK_TYPES),
    end("Target"),
  ]);
  return `<?xml version="1.0" encoding="UTF-8"?>
<schema>
  <defaultattribute>
    <required>False</required>
  </defaultattribute>
  <definition>
    <entities type="TemporalEntities">
${entities.join("")}    </entities>
    <relations type="TemporalRelations">
${link}    </relations>
  </definition>
</schema>
`;
}
