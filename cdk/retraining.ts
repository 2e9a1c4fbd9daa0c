import { Duration, RemovalPolicy } from "aws-cdk-lib";
import { Rule, RuleTargetInput, Schedule } from "aws-cdk-lib/aws-events";
import { SfnStateMachine } from "aws-cdk-lib/aws-events-targets";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import { LogGroup, RetentionDays } from "aws-cdk-lib/aws-logs";
import * as sfn from "aws-cdk-lib/aws-stepfunctions";
import { LambdaInvoke } from "aws-cdk-lib/aws-stepfunctions-tasks";
import { Construct } from "constructs";
import { acknowledge } from "./acknowledge.ts";
import type { Settings } from "./settings.ts";

/** Calls `retrain` with its own last answer until it is done, since one call may last only 15 minutes. */
export class Retraining extends Construct {
  readonly stateMachine: sfn.StateMachine;

  constructor(scope: Construct, id: string, settings: Settings, retrain: IFunction) {
    super(scope, id);
    const step = new LambdaInvoke(this, "Step", {
      lambdaFunction: retrain,
      payloadResponseOnly: true,
      retryOnServiceExceptions: false,
    });
    // A step resumes from its checkpoint, so any failure is safe to retry.
    step.addRetry({ errors: [sfn.Errors.ALL], interval: Duration.minutes(1), backoffRate: 3, maxAttempts: 3 });
    const loop = step.next(
      new sfn.Choice(this, "Done?")
        .when(sfn.Condition.booleanEquals("$.done", true), new sfn.Succeed(this, "Done"))
        .otherwise(step),
    );
    const destination = new LogGroup(this, "Logs", {
      retention: RetentionDays.THREE_MONTHS,
      removalPolicy: RemovalPolicy.DESTROY,
    });
    this.stateMachine = new sfn.StateMachine(this, "StateMachine", {
      definitionBody: sfn.DefinitionBody.fromChainable(loop),
      timeout: Duration.hours(24),
      logs: { destination, level: sfn.LogLevel.ALL },
    });
    acknowledge(this.stateMachine, {
      SF2: "A loop around one function has no path that a trace would explain.",
      IAM5: "Log delivery has no resource-level permissions, and CDK's invoke grant covers the function's versions.",
    });
    const minimums = { notes: settings.minNotes, guidelines: settings.minGuidelines };
    new Rule(this, "Schedule", {
      schedule: Schedule.expression(settings.retrainSchedule),
      targets: [new SfnStateMachine(this.stateMachine, { input: RuleTargetInput.fromObject({ minimums }) })],
    });
  }
}
