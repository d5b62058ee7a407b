namespace Statewick.Internal
{
    using System;
    using System.Linq;

    /// <summary>A variable, a param, or what a query returns.</summary>
    internal sealed class Field
    {
        public readonly string Id;
        public readonly string Name;
        public readonly ValueKind Kind;
        public readonly Value? Declared;

        private readonly Value? min;
        private readonly Value? max;

        public Field(Json json)
        {
            Id = json.Text("id");
            Name = json.Text("name");
            Kind = KindOf(json["type"]);
            Declared = Read(json["value"], json);
            min = Read(json["min"], json);
            max = Read(json["max"], json);
            Errors.Demand(Kind == ValueKind.Int || Kind == ValueKind.Float || !HasRange,
                          "{0} is no number, but has a range", Name);
        }

        public bool HasRange => min.HasValue || max.HasValue;
        public Value Default => Declared.GetValueOrDefault(Value.Zero(Kind));

        public static Field[] ListOf(Json owner, string key) => owner.List(key).Select(json => new Field(json)).ToArray();

        /// <summary>Negative unless it names a type.</summary>
        public static ValueKind KindOf(Json word) => (ValueKind)Array.IndexOf(Value.KindWords, word?.AsString);

        public static Value? Read(Json value, Json declaration)
        {
            Value? read = value?.ToValue(KindOf(declaration["type"]));
            Errors.Demand(value == null || read.HasValue, "a value of {0} does not have its declared type",
                          declaration.Text("name"));
            return read;
        }

        public Value Clamped(Value value)
        {
            bool isNan = double.IsNaN(value.AsFloat);
            if (min.HasValue && (isNan || value.AsFloat < min.Value.AsFloat))
            {
                return min.Value;
            }
            return max.HasValue && (isNan || value.AsFloat > max.Value.AsFloat) ? max.Value : value;
        }
    }

    internal sealed class Constant
    {
        public readonly string Name;
        public readonly ValueKind Kind;
        public readonly bool IsList;
        public readonly Value[] Items;

        public Constant(Json json)
        {
            Name = json.Text("name");
            Kind = Field.KindOf(json["type"]);
            IsList = json["value"].IsList;
            Items = (IsList ? json.List("value") : new[] { json["value"] }).Select(item => Field.Read(item, json).Value).ToArray();
        }
    }

    internal sealed class HostFunction
    {
        public readonly string Name;
        public readonly Field[] Params;
        /// <summary>A query has one; a command has none.</summary>
        public readonly Field Result;

        public HostFunction(Json json)
        {
            Name = json.Text("name");
            Params = Field.ListOf(json, "params");
            Result = json["returns"] == null ? null : new Field(json["returns"]);
        }
    }
}
