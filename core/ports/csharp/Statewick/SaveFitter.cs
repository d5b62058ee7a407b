namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Reads a save, and fits it to this version of the chart.</summary>
    internal sealed class SaveFitter
    {
        public static readonly Dictionary<string, double> FloatWords = new Dictionary<string, double> {
            ["inf"] = double.PositiveInfinity,
            ["-inf"] = double.NegativeInfinity,
            ["nan"] = double.NaN,
        };

        public readonly List<string> Losses = new List<string>();

        private readonly Context context;
        private readonly Json save;
        private readonly ILookup<string, State> states;
        /// <summary>The timers and the parents of histories that the save has listed.</summary>
        private readonly HashSet<ICodeOwner> known = new HashSet<ICodeOwner>();

        /// <summary>Throws unless the text is a sound save of this chart. Nothing changes yet.</summary>
        public SaveFitter(Context context, string text)
        {
            Definition definition = context.Definition;
            this.context = context;
            save = Format.Save.Read(text);
            states = definition.States.ToLookup(state => state.IsRoot ? "" : state.Id);
            IEnumerable<Json> waiting = new[] { "queue", "timers", "spentTimers" }.SelectMany(save.List);
            foreach (Json field in save.List("variables").Concat(waiting.SelectMany(each => each.List("params"))))
            {
                ValueOf(field);
            }
            if ((save.List("active").Count == 0) != (save.Text("status") == "not started"))
            {
                throw Format.Save.Damaged("'active' does not agree with 'status'");
            }
            if (save.Text("chart") != definition.Id)
            {
                throw new StatewickException(
                    $"this is a save of another chart, {NameOf("")} with the id {Errors.Quote(save.Text("chart"))}, " +
                    $"and not of {Errors.Quote(definition.Name)} with the id {Errors.Quote(definition.Id)}; " +
                    "restore it to a machine of its own chart");
            }
        }

        /// <summary>Replaces all that the context holds. No code runs.</summary>
        /// <returns>The timers of active states that the save does not list.</returns>
        public List<Transition> Fit()
        {
            context.Reset();
            context.Now = (long)save["time"].AsFloat;
            context.Generator.State = save["random"].AsInt;
            Each("variables", FitVariable);
            if (save.List("active").Count > 0)
            {
                FitActiveStates();
                Each("history", FitHistory);
                Each("stacks", FitRecord);
                Each("queue", waiting => FitWaiting(waiting, false));
                Each("timers", waiting => FitWaiting(waiting, true));
                Each("spentTimers", waiting => ClaimTimer(waiting));
            }
            return context.Active.SelectMany(state => state.Timers).Where(timer => !known.Contains(timer)).ToList();
        }

        private static Value ValueOf(Json field)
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
        private static Value? Converted(Json field, Field wanted)
        {
            Value value = ValueOf(field);
            return value.Kind == ValueKind.String && wanted.Kind == ValueKind.Agent ? default(Value?) : value.As(wanted.Kind);
        }

        /// <summary>Adds a state and its ancestors below the owner, unless it cannot be active with the others.</summary>
        private static bool Admit(State state, State owner, List<State> together)
        {
            if (state == null || owner == null || !owner.Holds(state) || state.IsHistory)
            {
                return false;
            }
            var chain = new List<State>();
            for (; state != owner && !together.Contains(state); state = state.Parent)
            {
                chain.Add(state);
            }
            if (chain.Count > 0 && !state.IsParallel && together.Exists(state.Holds))
            {
                return false;
            }
            together.AddRange(chain);
            return true;
        }

        private void Each(string key, Action<Json> fit) => save.List(key).ToList().ForEach(fit);

        private State StateOf(string id) => states[id].FirstOrDefault();

        /// <summary>As the save knew it.</summary>
        private string NameOf(string id) => Errors.Quote(id.Length == 0 ? save.Text("name") : save["paths"]?[id]?.AsString ?? id);

        private void FitVariable(Json saved)
        {
            Field[] variables = context.Definition.Variables;
            string id = saved.Text("id");
            int index = context.Definition.IndexOfVariable(saved.Text("name"));
            if (id.Length > 0 && (index < 0 || variables[index].Id != id))
            {
                index = Array.FindIndex(variables, each => each.Id == id);
            }
            if (index < 0)
            {
                Losses.Add($"the variable {Errors.Quote(saved.Text("name"))} is gone; it was {ValueOf(saved)}");
                return;
            }
            Field variable = variables[index];
            string subject = "the variable " + Errors.Quote(variable.Name);
            Value? value = Converted(saved, variable);
            if (!value.HasValue)
            {
                Losses.Add($"{subject} is now {Value.WithArticle(variable.Kind)}, so it starts afresh; it was {ValueOf(saved)}");
                return;
            }
            context.Variables[index] = variable.Clamped(value.Value);
            if (context.Variables[index] != value.Value)
            {
                Losses.Add($"{subject} cannot be {value.Value} any more, so it is {context.Variables[index]}");
            }
        }

        /// <summary>The last comes first, so that a state that was moved wins over its old parent.</summary>
        private State[] AdmitAll(IEnumerable<Json> ids, State owner, Func<string, string> describeLoss)
        {
            var together = new List<State>();
            foreach (string id in ids.Select(each => each.AsString).Reverse())
            {
                if (!Admit(StateOf(id), owner, together))
                {
                    Losses.Add(describeLoss(id));
                }
            }
            return together.OrderBy(state => state.Index).ToArray();
        }

        private string DescribeLostState(string id) =>
            StateOf(id) == null ? $"the active state {NameOf(id)} is gone"
                                : $"the state {NameOf(id)} cannot be active with the others any more";

        private void FitActiveStates()
        {
            State root = context.Definition.States[0];
            State[] admitted = AdmitAll(save.List("active"), root, DescribeLostState);
            context.Active.Add(root);
            context.Active.AddRange(admitted);
            context.Status = admitted.Length > 0 && admitted[0].IsFinal ? admitted[0].Outcome : Status.Running;
        }

        private void FitHistory(Json saved)
        {
            State owner = StateOf(saved.Text("owner"));
            string subject = "the history of " + NameOf(saved.Text("owner"));
            if (owner == null || !owner.HasHistory || !known.Add(owner))
            {
                Losses.Add($"what {subject} remembered has no place any more");
                return;
            }
            State[] admitted = AdmitAll(saved.List("states"), owner, id => $"{subject} cannot go back to {NameOf(id)} any more");
            if (admitted.Length > 0)
            {
                context.Memory.Histories[owner] = admitted.Where(owner.Remembers).ToArray();
            }
        }

        private void FitRecord(Json saved)
        {
            State owner = StateOf(saved.Text("owner"));
            bool hasRoom = context.Active.Contains(owner) && (owner.IsRoot || owner.IsRegion) &&
                           context.Memory.RecordsOf(owner).Count < Memory.MostRecords;
            State[] admitted = AdmitAll(saved.List("states"), hasRoom ? owner : null,
                                        id => $"the push-down stack cannot go back to {NameOf(id)} any more");
            if (admitted.Length > 0)
            {
                context.Memory.Push(owner, admitted.Where(state => !admitted.Any(state.Holds)).ToArray());
            }
        }

        /// <summary>Null if it is gone, if its source is not active, or if the save has listed it already.</summary>
        private Event ClaimTimer(Json waiting)
        {
            State source = StateOf(waiting.Text("source"));
            if (!context.Active.Contains(source))
            {
                return null;
            }
            return source.Timers.Find(timer => timer.Id == waiting["transition"]?.AsString && known.Add(timer))?.Timer;
        }

        private Value[] FitParams(Event waiting, IEnumerable<Json> saved)
        {
            List<Json> unused = saved.ToList();
            var values = new List<Value>();
            foreach (Field param in waiting.Params)
            {
                Json found = unused.Find(field => field.Text("name") == param.Name);
                Value? value = found == null ? default(Value?) : Converted(found, param);
                values.Add(value.GetValueOrDefault(param.Default));
                unused.Remove(value.HasValue ? found : null);
            }
            string subject = "the waiting event " + Errors.Quote(waiting.Name);
            Losses.AddRange(unused.Select(field => $"{subject} has lost its param {Errors.Quote(field.Text("name"))}"));
            return values.ToArray();
        }

        private void FitWaiting(Json saved, bool isTimed)
        {
            string name = saved["event"]?.AsString;
            bool isDeclared = context.Definition.Declares(name);
            Event waiting = name == null ? ClaimTimer(saved) : context.Definition.EventCalled(name);
            var envelope = new Envelope {
                Event = waiting,
                Params = isDeclared ? FitParams(waiting, saved.List("params")) : Event.NoValues,
                Sender = saved["sender"]?.AsString,
                Label = saved.Text("label"),
                Recipient = saved["to"]?.ToValue(ValueKind.Agent),
            };
            if (waiting == null || context.Status != Status.Running || (envelope.Recipient.HasValue && !(isTimed && isDeclared)))
            {
                Losses.Add(name == null ? $"a timer of {NameOf(saved.Text("source"))} was dropped"
                                        : $"the waiting event {Errors.Quote(name)} was dropped");
            }
            else if (isTimed)
            {
                context.Schedule(envelope, saved["left"]?.AsFloat ?? 0);
            }
            else
            {
                context.Queue.Add(envelope);
            }
        }
    }
}
