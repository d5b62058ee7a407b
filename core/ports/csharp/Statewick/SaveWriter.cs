namespace Statewick.Internal
{
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Writes a machine at rest as JSON that every runtime reads.</summary>
    internal sealed class SaveWriter
    {
        private readonly Context context;
        private readonly Json paths = Json.NewObject();

        public SaveWriter(Context context)
        {
            this.context = context;
        }

        public string Write()
        {
            Definition definition = context.Definition;
            IEnumerable<Json> histories =
                context.Memory.Histories.OrderBy(each => each.Key.Index).Select(each => Recalled(each.Key, each.Value));
            IEnumerable<Json> records =
                context.Active.SelectMany(owner => context.Memory.RecordsOf(owner).Select(each => Recalled(owner, each)));
            IEnumerable<Transition> pending = context.Queue.Concat(context.Timers).Select(each => each.Event.Transition);
            return Json.NewObject()
                .With("statewickSave", Json.Of(1))
                .With("chart", Json.Of(definition.Id))
                .With("name", Json.Of(definition.Name))
                .With("status", Json.Of(Format.StatusWords[(int)context.Status]))
                .With("time", Json.Of(context.Now))
                .With("random", Json.Of(context.Generator.State))
                .With("active", Json.ListOf(context.Active.Skip(1).Select(IdOf)))
                .With("history", Json.ListOf(histories))
                .With("stacks", Json.ListOf(records))
                .With("variables", Json.ListOf(definition.Variables.Zip(context.Variables, SavedField)))
                .With("queue", Json.ListOf(context.Queue.Select(Waiting)))
                .With("timers", Json.ListOf(context.Timers.Select(Waiting)))
                .With("spentTimers", Json.ListOf(context.Active.SelectMany(each => each.Timers).Except(pending).Select(Timer)))
                .With("paths", paths)
                .ToString();
        }

        private static Json UnlessEmpty(string text) => string.IsNullOrEmpty(text) ? null : Json.Of(text);

        private static Json SavedField(Field field, Value value)
        {
            // JSON has no number for three floats, so they are words.
            string word = SaveFitter.FloatWords.FirstOrDefault(each => each.Value.Equals(value.AsFloat)).Key;
            return Json.NewObject()
                .With("id", UnlessEmpty(field.Id))
                .With("name", Json.Of(field.Name))
                .With("type", Json.Of(Value.KindWords[(int)field.Kind]))
                .With("value", UnlessEmpty(word) ?? Json.Of(value));
        }

        private Json IdOf(State state)
        {
            if (state.IsRoot)
            {
                return null;
            }
            paths.With(state.Id, Json.Of(state.Path));
            return Json.Of(state.Id);
        }

        private Json Recalled(State owner, State[] states) =>
            Json.NewObject().With("owner", IdOf(owner)).With("states", Json.ListOf(states.Select(IdOf)));

        private Json Timer(Transition transition) =>
            Json.NewObject().With("transition", Json.Of(transition.Id)).With("source", IdOf(transition.Source));

        private Json Waiting(Envelope envelope)
        {
            Event waiting = envelope.Event;
            Json json = waiting.Transition == null ? Json.NewObject().With("event", Json.Of(waiting.Name)) : Timer(waiting.Transition);
            return json.With("params", waiting.Params.Length > 0 ? Json.ListOf(waiting.Params.Zip(envelope.Params, SavedField)) : null)
                .With("sender", envelope.Sender == null ? null : Json.Of(envelope.Sender))
                .With("label", UnlessEmpty(envelope.Label))
                .With("to", envelope.Recipient.HasValue ? Json.Of(envelope.Recipient.Value) : null)
                .With("left", envelope.Due > context.Now ? Json.Of(envelope.Due - context.Now) : null);
        }
    }
}
