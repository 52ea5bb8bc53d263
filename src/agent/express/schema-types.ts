/** The TypeScript types of values that a JSON Schema allows. What these can't tell is `unknown`. */

interface Simple {
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
  null: null;
}

type RequiredIn<Schema> = Schema extends { required: readonly (infer Key)[] } ? Key : never;

type Named<Type, Schema> = Type extends keyof Simple
  ? Simple[Type]
  : Type extends 'array'
    ? (Schema extends { items: infer Item } ? ValueOf<Item> : unknown)[]
    : Schema extends { properties: infer Properties }
      ? ObjectOf<Properties, RequiredIn<Schema>>
      : Record<string, unknown>;

type ValueOf<Schema> = Schema extends { const: infer Value }
  ? Value
  : Schema extends { enum: readonly (infer Value)[] }
    ? Value
    : Schema extends { anyOf: readonly (infer Option)[] } | { oneOf: readonly (infer Option)[] }
      ? ValueOf<Option>
      : Schema extends { type: readonly (infer Type)[] }
        ? Named<Type, Schema>
        : Schema extends { type: infer Type }
          ? string extends Type
            ? unknown
            : Named<Type, Schema>
          : unknown;

export type ObjectOf<Properties, Required> = {
  -readonly [Key in keyof Properties & Required]: ValueOf<Properties[Key]>;
} & { -readonly [Key in Exclude<keyof Properties, Required>]?: ValueOf<Properties[Key]> };
