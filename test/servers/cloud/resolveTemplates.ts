import type { Assembly, Resource } from "../../cdk/synthesize.ts";

export const ACCOUNT = "123456789012";
export const REGION = "us-east-1";

export interface Addresses {
  endpoint: string;
  databasePort: number;
}

export interface Resolved {
  /** The resources of one type, from both stacks, with every reference filled in. */
  ofType(type: string): (Resource & { id: string; ref: string; arn: string })[];
  outputs: Record<string, Record<string, unknown>>;
}

const PSEUDO: Record<string, string> = {
  "AWS::AccountId": ACCOUNT,
  "AWS::Region": REGION,
  "AWS::Partition": "aws",
  "AWS::URLSuffix": "amazonaws.com",
};

/** Does CloudFormation's part: gives each resource a name, and evaluates the templates' functions. */
export function resolveTemplates({ stateful, stateless }: Assembly, { endpoint, databasePort }: Addresses): Resolved {
  const resources = { ...stateful.Resources, ...stateless.Resources };
  const exported = new Map(Object.values(stateful.Outputs).map(({ Export, Value }) => [Export?.Name, Value]));

  function attributes(id: string): Record<string, string> {
    const { Type, Properties = {} } = resources[id] ?? { Type: "parameter" };
    const arn = (service: string, name: string) => `arn:aws:${service}:${REGION}:${ACCOUNT}:${name}`;
    switch (Type) {
      case "AWS::S3::Bucket": {
        const name = String(resolve(Properties.BucketName ?? id.toLowerCase()));
        return { Ref: name, Arn: `arn:aws:s3:::${name}` };
      }
      case "AWS::SQS::Queue": {
        const name = Properties.FifoQueue ? `${id}.fifo` : id;
        return { Ref: `${endpoint}/${ACCOUNT}/${name}`, Arn: arn("sqs", name) };
      }
      case "AWS::RDS::DBCluster":
        return {
          "Endpoint.Address": "localhost",
          "Endpoint.Port": String(databasePort),
          DBClusterResourceId: "cluster",
          "MasterUserSecret.SecretArn": "owner-secret",
        };
      case "AWS::Lambda::Function":
        return { Ref: id, Arn: arn("lambda", `function:${id}`) };
      case "AWS::Lambda::Version":
        return attributes(Properties.FunctionName.Ref);
      default:
        return {};
    }
  }
  const attribute = (id: string, name: string) => PSEUDO[id] ?? attributes(id)[name] ?? `${id}.${name}`;

  function resolve(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(resolve);
    if (typeof value !== "object" || value === null) return value;
    if ("Ref" in value) return attribute(String(value.Ref), "Ref");
    if ("Fn::GetAtt" in value) return attribute(...(value["Fn::GetAtt"] as [string, string]));
    if ("Fn::ImportValue" in value) return resolve(exported.get(String(value["Fn::ImportValue"])));
    if ("Fn::Join" in value) {
      const [separator, parts] = resolve(value["Fn::Join"]) as [string, string[]];
      return parts.join(separator);
    }
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, resolve(inner)]));
  }

  const resolved = Object.entries(resources).map(([id, resource]) => ({
    ...(resolve(resource) as Resource),
    id,
    ref: attribute(id, "Ref"),
    arn: attribute(id, "Arn"),
  }));
  const outputsOf = ({ Outputs }: Assembly["stateful"]) =>
    Object.fromEntries(Object.entries(Outputs).map(([name, { Value }]) => [name, resolve(Value)]));
  return {
    ofType: (type) => resolved.filter((resource) => resource.Type === type),
    outputs: { stateful: outputsOf(stateful), stateless: outputsOf(stateless) },
  };
}
