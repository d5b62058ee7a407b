namespace Statewick.Internal
{
    using System;
    using System.Linq;

    /// <summary>What a save may know by an id that it had before a rename.</summary>
    internal class Named
    {
        public readonly string Id;
        public readonly string Name;

        public Named(string id, string name)
        {
            Id = id;
            Name = name;
        }

        /// <summary>The position of the item with a saved identity, or else with the saved name, or -1.</summary>
        public static int Find(Named[] items, string id, string name)
        {
            string identity = id.Length > 0 ? id : name;
            int position = Array.FindIndex(items, item => (item.Id.Length > 0 ? item.Id : item.Name) == identity);
            return position >= 0 ? position : Array.FindIndex(items, item => item.Name == name);
        }
    }

    /// <summary>A type whose values are names, held as strings.</summary>
    internal sealed class Enumeration
    {
        public readonly Named[] Values;

        public Enumeration(Json json)
        {
            Values = json.List("values").Select(value => new Named(value.Text("id"), value.Text("name"))).ToArray();
            Errors.Demand(Values.Length > 0, "the enum {0} has no values", json.Text("name"));
        }

        public string ListOfValues => string.Join(", ", Values.Select(value => value.Name));

        /// <summary>The one that a declaration names, if any.</summary>
        public static Enumeration Of(Json declaration, Enumeration[] enums)
        {
            Json index = declaration["enum"];
            Errors.Demand(index == null || (declaration.Text("type") == "string" && index.AsInt < enums.Length),
                          "{0} has an enum that it cannot have", declaration.Text("name"));
            return index == null ? null : enums[index.AsInt];
        }

        /// <summary>Null if there is none.</summary>
        public Named ValueCalled(string name)
        {
            foreach (Named value in Values)
            {
                if (value.Name == name)
                {
                    return value;
                }
            }
            return null;
        }
    }

    /// <summary>A variable, a param, or what a query returns.</summary>
    internal sealed class Field : Named
    {
        public readonly string[] FormerIds;
        public readonly Enumeration Enumeration;
        public readonly bool IsInput;
        public readonly bool IsStartInput;
        /// <summary>Whether some values of its kind do not suit it.</summary>
        public readonly bool IsRestricted;
        public readonly ValueKind Kind;
        public readonly Value? Declared;
        public readonly bool HasRange;
        public readonly Value Initial;

        private readonly double min;
        private readonly double max;
        /// <summary>What NaN is clamped to.</summary>
        private readonly double fallback;

        /// <summary>A variant's value, if there is one, stands in for the declared one.</summary>
        public Field(Json json, Enumeration[] enums, Json variantValue = null) : base(json.Text("id"), json.Text("name"))
        {
            FormerIds = json.Texts("formerIds");
            Enumeration = Enumeration.Of(json, enums);
            IsInput = json.Flag("input");
            IsStartInput = json.Text("input") == "start";
            Kind = KindOf(json["type"]);
            Declared = Read(variantValue ?? json["value"], json);
            double? least = Read(json["min"], json)?.AsFloat;
            double? most = Read(json["max"], json)?.AsFloat;
            min = least ?? double.NegativeInfinity;
            max = most ?? double.PositiveInfinity;
            fallback = least ?? most ?? double.NaN;
            HasRange = least.HasValue || most.HasValue;
            IsRestricted = HasRange || Enumeration != null;
            Errors.Demand(Kind == ValueKind.Int || Kind == ValueKind.Float || !HasRange,
                          "{0} is no number, but has a range", Name);
            Initial = Clamped(Declared.GetValueOrDefault(Value.Zero(Kind)));
        }

        public static Field[] ListOf(Json owner, string key, Enumeration[] enums) =>
            owner.List(key).Select(json => new Field(json, enums)).ToArray();

        /// <summary>Negative unless it names a type.</summary>
        public static ValueKind KindOf(Json word) => (ValueKind)Array.IndexOf(Value.KindWords, word?.AsString);

        public static Value? Read(Json value, Json declaration)
        {
            Value? read = value?.ToValue(KindOf(declaration["type"]));
            Errors.Demand(value == null || read.HasValue, "a value of {0} does not have its declared type",
                          declaration.Text("name"));
            return read;
        }

        public bool Admits(Value value) => Enumeration == null || Enumeration.ValueCalled(value.AsString) != null;
        public bool IsInRange(Value value) => !HasRange || Clamped(value.AsFloat) == value.AsFloat;

        /// <summary>What to say of a value that its enum lacks.</summary>
        public string Refusal(Value value) => $"was given {Errors.Quote(value.AsString)}; give it one of {Enumeration.ListOfValues}";

        public Value Clamped(Value value) => HasRange ? new Value(Kind, Clamped(value.AsFloat)) : value;

        public double Clamped(double number) => number < min ? min : number > max ? max : number >= min ? number : fallback;
    }

    internal sealed class Constant
    {
        public readonly string Name;
        public readonly ValueKind Kind;
        public readonly bool IsList;
        public readonly Value[] Items;
        public readonly Json Written;

        public Constant(Json json, Enumeration[] enums, Json variantValue)
        {
            Enumeration.Of(json, enums);
            Name = json.Text("name");
            Kind = Field.KindOf(json["type"]);
            IsList = json["value"].IsList;
            Written = variantValue ?? json["value"];
            Errors.Demand(Written.IsList == IsList, "a value of {0} does not have its declared type", Name);
            Items = (IsList ? Written.Items : new[] { Written }).Select(item => Field.Read(item, json).Value).ToArray();
        }
    }

    internal sealed class HostFunction
    {
        public readonly string Name;
        public readonly int Index;
        public readonly Field[] Params;
        /// <summary>A query has one; a command has none.</summary>
        public readonly Field Result;
        /// <summary>The kind of answer that needs no second look, if there is one.</summary>
        public readonly ValueKind PlainKind;
        public readonly bool IsTask;
        public readonly bool CanFail;

        public HostFunction(Json json, int index, Enumeration[] enums)
        {
            Index = index;
            Name = json.Text("name");
            Params = Field.ListOf(json, "params", enums);
            Result = json["returns"] == null ? null : new Field(json["returns"], enums);
            PlainKind = Result == null || Result.IsRestricted ? (ValueKind)(-1) : Result.Kind;
            IsTask = json.Flag("task");
            CanFail = json["canFail"]?.AsBool ?? true;
        }
    }
}
