namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Finds what a save's ids and names mean in a chart that may have been edited since.</summary>
    internal sealed class SaveMatcher
    {
        public static readonly Dictionary<string, double> FloatWords = new Dictionary<string, double> {
            ["inf"] = double.PositiveInfinity,
            ["-inf"] = double.NegativeInfinity,
            ["nan"] = double.NaN,
        };

        private readonly Definition definition;
        private readonly Json save;

        public SaveMatcher(Definition definition, Json save)
        {
            this.definition = definition;
            this.save = save;
        }

        /// <summary>Throws if it does not have its saved type.</summary>
        public static Value ValueOf(Json field)
        {
            ValueKind kind = Field.KindOf(field["type"]);
            if (kind == ValueKind.Float && FloatWords.ContainsKey(field.Text("value")))
            {
                return FloatWords[field.Text("value")];
            }
            Value? value = (field["value"] ?? Json.Null).ToValue(kind);
            if (!value.HasValue)
            {
                throw Format.Save.Damaged($"{Errors.Quote(field.Text("name"))} has a value that it cannot have");
            }
            return value.Value;
        }

        /// <summary>Only the game's strings pass for agents.</summary>
        public static Value? Converted(Json field, Field wanted)
        {
            Value value = ValueOf(field);
            return value.Kind == ValueKind.String && wanted.Kind == ValueKind.Agent ? default(Value?) : value.As(wanted.Kind);
        }

        /// <summary>The saved value, under its new name if it is an enum's. Null if the field cannot hold it.</summary>
        public static Value? ValueFor(Json field, Field wanted)
        {
            Value? value = Converted(field, wanted);
            if (!value.HasValue || wanted.Enumeration == null)
            {
                return value;
            }
            int position = Named.Find(wanted.Enumeration.Values, field.Text("valueId"), value.Value.AsString);
            return position < 0 ? default(Value?) : (Value)wanted.Enumeration.Values[position].Name;
        }

        /// <summary>Null if it is gone. Of several states that were given one id, the path tells which is meant.</summary>
        public State StateOf(string id) =>
            (id.Length == 0 ? definition.States[0] : definition.StateWithId(id)) ??
            Array.Find(definition.States, state => state.FormerIds.Contains(id) && state.Path == save["paths"]?[id]?.AsString);

        /// <summary>-1 if it is gone.</summary>
        public int IndexOfVariable(Json saved)
        {
            string id = saved.Text("id");
            int index = definition.IndexOfVariable(saved.Text("name"));
            Field namesake = index < 0 ? null : definition.Variables[index];
            bool isIt = id.Length == 0 || (namesake != null && (namesake.Id == id || namesake.FormerIds.Contains(id)));
            return isIt ? index : Array.FindIndex(definition.Variables, each => each.Id == id);
        }

        /// <summary>Null if it is gone.</summary>
        public Transition TimerOf(State source, string id)
        {
            List<Transition> former = source.Timers.FindAll(timer => timer.FormerIds.Contains(id));
            // Format 1 gave a repeated id to the first that had it.
            bool isClear = former.Count == 1 || save["statewickSave"].AsInt == 1;
            return source.Timers.Find(timer => timer.Id == id) ?? (isClear ? former.FirstOrDefault() : null);
        }
    }
}
