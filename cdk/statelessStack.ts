import { CfnOutput, Duration, Stack } from "aws-cdk-lib";
import type { Construct } from "constructs";
import { REPORT_WINDOW_SECONDS } from "../functions/shared/reportWindow.ts";
import { AnalystTunnel } from "./analystTunnel.ts";
import { addFunctions } from "./functions.ts";
import { addInstitutionRoles } from "./institutionRoles.ts";
import { Monitoring } from "./monitoring.ts";
import { Retraining } from "./retraining.ts";
import type { Settings } from "./settings.ts";
import type { StatefulStack } from "./statefulStack.ts";
import { WorkQueue } from "./workQueue.ts";

/** What can be destroyed and deployed again. */
export class StatelessStack extends Stack {
  constructor(scope: Construct, id: string, settings: Settings, stateful: StatefulStack) {
    super(scope, id, {
      description: "Chronoscope: queues, functions, schedules, roles and alarms",
      // Indented, the roles of 100 institutions pass CloudFormation's limit of 1 MB.
      suppressTemplateIndentation: true,
    });
    const { key } = stateful;
    const queues = {
      intake: stateful.intakeQueue,
      extract: new WorkQueue(this, "ExtractQueue", { key, timeout: Duration.minutes(15) }),
      report: new WorkQueue(this, "ReportQueue", {
        key,
        timeout: Duration.minutes(2),
        fifo: true,
        // The extra second allows for clocks that differ.
        deliveryDelay: Duration.seconds(REPORT_WINDOW_SECONDS + 1),
      }),
    };
    const functions = addFunctions(this, settings, stateful, queues);
    const { stateMachine } = new Retraining(this, "Retraining", settings, functions.retrain);
    const tunnel = settings.tunnel ? new AnalystTunnel(this, "Tunnel", settings.name, stateful) : undefined;
    addInstitutionRoles(this, settings, stateful, tunnel);
    const { topic } = new Monitoring(this, "Monitoring", settings, {
      queues,
      functions,
      stateMachine,
      cluster: stateful.database.cluster,
    });

    new CfnOutput(this, "AdminFunctionArn", { value: functions.admin.functionArn });
    new CfnOutput(this, "RetrainStateMachineArn", { value: stateMachine.stateMachineArn });
    new CfnOutput(this, "AlarmTopicArn", { value: topic.topicArn });
    if (tunnel) new CfnOutput(this, "TunnelCommand", { value: tunnel.command });
  }
}
