import { App, Validations } from "aws-cdk-lib";
import { AwsSolutionsChecks } from "cdk-nag";
import { readSettings } from "./settings.ts";
import { StatefulStack } from "./statefulStack.ts";
import { StatelessStack } from "./statelessStack.ts";

const app = new App();
const settings = readSettings(app.node.getAllContext());
const stateful = new StatefulStack(app, `${settings.name}-stateful`, settings);
new StatelessStack(app, `${settings.name}-stateless`, settings, stateful);
Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
app.synth();
