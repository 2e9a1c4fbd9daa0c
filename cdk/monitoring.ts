import { Aws, Duration } from "aws-cdk-lib";
import * as cloudwatch from "aws-cdk-lib/aws-cloudwatch";
import { SnsAction } from "aws-cdk-lib/aws-cloudwatch-actions";
import { PolicyStatement, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import type { DatabaseCluster } from "aws-cdk-lib/aws-rds";
import { Topic } from "aws-cdk-lib/aws-sns";
import { EmailSubscription } from "aws-cdk-lib/aws-sns-subscriptions";
import type { StateMachine } from "aws-cdk-lib/aws-stepfunctions";
import { Construct } from "constructs";
import type { MetricName } from "../functions/shared/telemetry.ts";
import type { Functions, Queues } from "./functions.ts";
import type { Settings } from "./settings.ts";

interface Watched {
  queues: Queues;
  functions: Functions;
  stateMachine: StateMachine;
  cluster: DatabaseCluster;
}

type Metrics = Record<string, cloudwatch.IMetric>;

const each = <T>(things: Record<string, T>, metric: (thing: T, label: string) => cloudwatch.IMetric): Metrics =>
  Object.fromEntries(Object.entries(things).map(([name, thing]) => [name, metric(thing, name)]));

/** A metric with no data in a period does not hide the others. */
const combined = (operation: "SUM" | "MAX", usingMetrics: Metrics) =>
  new cloudwatch.MathExpression({
    expression: `${operation}([${Object.keys(usingMetrics).join(", ")}])`,
    usingMetrics,
  });

export class Monitoring extends Construct {
  readonly topic: Topic;

  constructor(scope: Construct, id: string, settings: Settings, { queues, functions, stateMachine, cluster }: Watched) {
    super(scope, id);
    this.topic = new Topic(this, "Topic", { enforceSSL: true });
    // The TLS rule replaces the topic's default policy, which is what would have let alarms publish.
    this.topic.addToResourcePolicy(
      new PolicyStatement({
        principals: [new ServicePrincipal("cloudwatch.amazonaws.com")],
        actions: ["sns:Publish"],
        resources: [this.topic.topicArn],
        conditions: { StringEquals: { "aws:SourceAccount": Aws.ACCOUNT_ID } },
      }),
    );
    if (settings.alarmEmail) this.topic.addSubscription(new EmailSubscription(settings.alarmEmail));

    const counted = (service: string, metricName: MetricName) =>
      new cloudwatch.Metric({ namespace: settings.name, metricName, dimensionsMap: { service }, statistic: "Sum" });
    const done = counted("extract", "DocumentsDone");
    const failed = counted("extract", "DocumentsFailed");
    const retried = each(queues, (_, service) => counted(service, "MessagesRetried").with({ label: service }));
    const errors = each(functions, (lambda, label) => lambda.metricErrors({ label }));
    const ages = each(queues, ({ queue }, label) => queue.metricApproximateAgeOfOldestMessage({ label }));
    const deadLetters = {
      ...each(queues, ({ deadLetters }, label) => deadLetters.metricApproximateNumberOfMessagesVisible({ label })),
      // The sweep can empty a queue before CloudWatch has looked at it.
      swept: counted("admin", "DeadLetters"),
    };

    const alarm = (name: string, metric: cloudwatch.IMetric, threshold: number, alarmDescription: string) => {
      const created = new cloudwatch.Alarm(this, name, {
        metric,
        threshold,
        alarmDescription,
        evaluationPeriods: 1,
        treatMissingData: cloudwatch.TreatMissingData.NOT_BREACHING,
      });
      created.addAlarmAction(new SnsAction(this.topic));
      return created;
    };
    const alarms = [
      alarm("DeadLetters", combined("SUM", deadLetters), 1, "Work ran out of attempts. Fix the cause, then reprocess."),
      alarm("QueueAge", combined("MAX", ages), Duration.hours(3).toSeconds(), "Work has waited for three hours."),
      alarm("FunctionErrors", combined("SUM", errors), 1, "A function failed, timed out or ran out of memory."),
      alarm("Retries", combined("SUM", retried), 10, "Messages are being retried. The database may be down."),
      alarm("FailedDocuments", failed, 50, "Many documents were refused. The status command gives the causes."),
      alarm(
        "Retraining",
        combined("SUM", { failed: stateMachine.metricFailed(), late: stateMachine.metricTimedOut() }),
        1,
        "Retraining failed. The models that it was working on have not changed.",
      ),
    ];

    const graph = (title: string, left: Metrics, right: Metrics = {}) =>
      new cloudwatch.GraphWidget({ title, width: 8, left: Object.values(left), right: Object.values(right) });
    const waiting = each(queues, ({ queue }, label) => queue.metricApproximateNumberOfMessagesVisible({ label }));
    const durations = each(functions, (lambda, label) => lambda.metricDuration({ label, statistic: "Maximum" }));
    new cloudwatch.Dashboard(this, "Dashboard", {
      dashboardName: settings.name,
      widgets: [
        [new cloudwatch.AlarmStatusWidget({ title: "Alarms", width: 24, alarms })],
        [graph("Documents", { done, failed }), graph("Messages waiting", waiting), graph("Oldest message", ages)],
        [graph("Retries", retried), graph("Dead letters", deadLetters), graph("Function errors", errors)],
        [
          graph("Longest run", durations),
          graph(
            "Database",
            { units: cluster.metricServerlessDatabaseCapacity() },
            { open: cluster.metricDatabaseConnections() },
          ),
          graph("Retraining", { succeeded: stateMachine.metricSucceeded(), failed: stateMachine.metricFailed() }),
        ],
      ],
    });
  }
}
