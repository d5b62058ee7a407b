using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Statewick.Internal;

namespace Statewick.Conformance
{
    /// <summary>Plays trials in the C# runtime. See ../README.md.</summary>
    internal sealed class Adapter : IDice
    {
        private readonly Json trial;
        private readonly Machine machine;
        private readonly List<Json> lines = new List<Json>();
        private readonly List<Json> calls = new List<Json>();
        private readonly List<Json> faults = new List<Json>();
        private readonly List<Json> stubs = new List<Json>();
        private readonly Queue<Json> rolls = new Queue<Json>();
        private readonly Dictionary<string, IDisposable> hooks = new Dictionary<string, IDisposable>();
        /// <summary>All that were started, oldest first.</summary>
        private readonly List<KeyValuePair<string, TaskHandle>> tasks = new List<KeyValuePair<string, TaskHandle>>();
        private readonly Dictionary<string, bool> instantOutcomes = new Dictionary<string, bool>();

        private Adapter(Json trial)
        {
            this.trial = trial;
            var host = new Host();
            foreach (string name in trial.List("commands").Select(each => each.AsString))
            {
                host.Command(name, arguments => Note(name, arguments.Select(Json.Of)));
            }
            foreach (string name in trial.Texts("tasks"))
            {
                host.Task(name, (task, arguments) => Begin(name, task, arguments));
            }
            foreach (string name in trial["queries"].Members.Keys)
            {
                host.Query(name, arguments => Answer(name, arguments));
            }
            Chart chart = Chart.Load(Encoding.UTF8.GetString(File.ReadAllBytes(trial.Text("export"))));
            machine = new Machine(trial["variant"] == null ? chart : chart.Variant(trial.Text("variant")), host);
            machine.OnWarning(message => {});
            machine.Dice = this;
            machine.OnFault(message => faults.Add(Json.Of(message)));
            machine.OnMessage(NoteMessage);
        }

        public int? Random(int low, int high) => TakeRoll(false, "an int")?.AsInt;
        public bool? Chance(double probability) => TakeRoll(true, "a bool")?.AsBool;

        private static void Main(string[] paths) =>
            File.WriteAllLines(paths[1], File.ReadLines(paths[0]).Select(line => Json.ListOf(Play(line)).ToString()));

        private static IEnumerable<Json> Play(string line)
        {
            try
            {
                return new Adapter(JsonParser.Parse(line)).PlayCalls();
            }
            catch (StatewickException error)
            {
                return new[] { Line("error", Json.Of(error.Message)) };
            }
        }

        private static Json Line(string key, Json value) => Json.NewObject().With(key, value);

        private static Value ValueOf(Json json) =>
            Enum.GetValues(typeof(ValueKind)).Cast<ValueKind>().Select(json.ToValue).First(each => each.HasValue).Value;

        private static Values ValuesOf(Json json)
        {
            var values = new Values();
            foreach (KeyValuePair<string, Json> member in json.Members)
            {
                values[member.Key] = ValueOf(member.Value);
            }
            return values;
        }

        private static Json ObjectOf(IEnumerable<string> names, Func<string, Value> read) =>
            names.Aggregate(Json.NewObject(), (json, name) => json.With(name, Json.Of(read(name))));

        private static Json Accepted(Reply reply) => Line("accepted", reply == Reply.Queued ? null : Json.Of(reply == Reply.Accepted));

        private static void Finish(TaskHandle task, bool succeeds)
        {
            if (succeeds)
            {
                task?.Succeed();
            }
            else
            {
                task?.Fail();
            }
        }

        private void Begin(string name, TaskHandle task, Value[] arguments)
        {
            Note(name, arguments.Select(Json.Of));
            tasks.Add(new KeyValuePair<string, TaskHandle>(name, task));
            task.OnCancel(() => Note("@cancel", new[] { Json.Of(name) }));
            bool succeeds;
            if (instantOutcomes.TryGetValue(name, out succeeds) && instantOutcomes.Remove(name))
            {
                Finish(task, succeeds);
            }
        }

        private TaskHandle Running(string name, int older) =>
            tasks.Where(each => each.Key == name && each.Value.IsRunning).ElementAtOrDefault(older).Value;

        private void Note(string name, IEnumerable<Json> told) => calls.Add(Json.ListOf(new[] { Json.Of(name) }.Concat(told)));

        private void NoteMessage(string name, Value recipient, Values values)
        {
            IEnumerable<Value> inOrder = trial["eventParams"].List(name).Select(param => values[param.AsString]);
            Note("@send", new[] { name, recipient }.Concat(inOrder).Select(Json.Of));
        }

        private void NoteLosses(IEnumerable<string> losses) => lines.Add(Line("losses", Json.ListOf(losses.Select(each => Json.Of(each)))));

        private void Reload(string text, Json keys)
        {
            NoteLosses(machine.Chart.Reload(text));
            foreach (KeyValuePair<string, Json> member in keys.Members)
            {
                trial.With(member.Key, member.Value);
            }
        }

        private Value Answer(string name, Value[] arguments)
        {
            Func<Json, Value, bool> isSame = (wanted, given) => wanted.ToString() == Json.Of(given).ToString();
            Json stub = stubs.FindLast(each => each[1].AsString == name && !each[2].Items.Zip(arguments, isSame).Contains(false));
            return ValueOf(stub?[3] ?? trial["queries"][name]);
        }

        private Json TakeRoll(bool wantsBool, string withArticle)
        {
            Json roll = rolls.Count > 0 ? rolls.Dequeue() : null;
            if (roll == null || roll.IsBool == wantsBool)
            {
                return roll;
            }
            faults.Add(Json.Of($"the roll {roll} was not used, because this draw needs {withArticle}"));
            return null;
        }

        private IDisposable AddHook(string name, string kind, string state, string target, Json reaction)
        {
            int reactionsLeft = 3;
            Predicate<IEnumerable<Json>> react = told =>
            {
                Note(name, told);
                if (reaction.AsString == "throw")
                {
                    throw new TimeoutException(name);
                }
                if (reaction.IsList && reactionsLeft-- > 0)
                {
                    Perform(reaction);
                }
                return reaction.AsString != "veto";
            };
            Predicate<Change> hook = change => react(new Value[] { change.State, change.Source, change.Target, change.Event }
                .Select(Json.Of).Concat(new[] { ObjectOf(change.Params.Keys, key => change.Params[key]) }));
            var adders = new Dictionary<string, Func<IDisposable>> {
                ["leave"] = () => machine.OnLeave(state, hook),
                ["enter"] = () => machine.OnEnter(state, change => hook(change)),
                ["change"] = () => machine.OnChange(state, target, change => hook(change)),
                ["rest"] = () => machine.Subscribe(resting => react(new Json[0])),
                ["log"] = () => machine.OnLog(value => react(new[] { Json.Of(value) })),
                ["warning"] = () => machine.OnWarning(message => react(new[] { Json.Of(message) })),
                ["fault"] = () => machine.OnFault(message => react(new[] { Json.Of(message) })),
            };
            return adders[kind]();
        }

        /// <summary>Returns what the call adds to the line of `run --json`, or null if it has none.</summary>
        private Json Perform(Json call)
        {
            string subject = call[1]?.AsString;
            Json outcome = Json.NewObject();
            var quiet = new Dictionary<string, Action> {
                ["set"] = () => machine.Set(subject, ValueOf(call[2])),
                ["seed"] = () => machine.Seed((long)call[1].AsFloat),
                ["roll"] = () => rolls.Enqueue(call[1]),
                ["stub"] = () => stubs.Add(call),
                ["hook"] = () => hooks[subject] = AddHook(subject, call[2].AsString, call[3].AsString, call[4].AsString, call[5]),
                ["unhook"] = () => hooks[subject].Dispose(),
                ["record"] = () => machine.Record(call[1].AsInt),
                ["recording"] = () => lines.Add(Line("recording", Json.Of(machine.Recording()))),
                ["reset"] = () => machine.Reset(),
                ["translate"] = () => machine.Translator = call[1].Text,
                ["instantly"] = () => instantOutcomes[subject] = call[2].AsBool,
                ["late"] = () => tasks.FindAll(each => !each.Value.IsRunning).ForEach(each => Finish(each.Value, call[1].AsBool)),
                ["constant"] = () => lines.Add(Line("answer", machine.Chart.Constant(subject) ?? Json.Null)),
                ["save"] = () => lines.Add(Line("save", Json.Of(machine.Save()))),
                ["can"] = () => lines.Add(Line("answer", Json.Of(machine.Can(subject, ValuesOf(call[2]))))),
                ["isActive"] = () => lines.Add(Line("answer", Json.Of(machine.IsActive(subject)))),
                ["data"] = () => lines.Add(Line("answer", machine.Chart.Data(subject) ?? Json.Null)),
            };
            var stepping = new Dictionary<string, Action> {
                ["start"] = () => machine.Start(ValuesOf(call[1])),
                ["send"] = () => outcome = Accepted(machine.Send(subject, ValuesOf(call[2]), call[3].AsString)),
                ["finish"] = () => Finish(Running(subject, call[2].AsInt), call[3].AsBool),
                ["step"] = () => outcome = Accepted(machine.Step()),
                ["advance"] = () => machine.Advance((long)call[1].AsFloat),
                ["seconds"] = () => machine.AdvanceSeconds(call[1].AsFloat),
                ["jump"] = () => machine.Jump(subject),
                ["restore"] = () => NoteLosses(machine.Restore(subject)),
                ["reload"] = () => Reload(subject, call[2]),
            };
            string name = call[0].AsString;
            try
            {
                (quiet.ContainsKey(name) ? quiet : stepping)[name]();
            }
            catch (StatewickException error)
            {
                lines.Add(Line("error", Json.Of(error.Message)));
                return null;
            }
            catch (TimeoutException)
            {
                Note("@thrown", new Json[0]);
            }
            return quiet.ContainsKey(name) ? null : name == "send" && trial.Flag("isStepped") ? Json.NewObject() : outcome;
        }

        private List<Json> PlayCalls()
        {
            foreach (Json line in trial.List("calls").Select(Perform).Where(line => line != null))
            {
                lines.Add(line.With("time", Json.Of(machine.Time))
                              .With("status", Json.Of(Format.StatusWords[(int)machine.Status]))
                              .With("active", Json.ListOf(machine.ActiveLeaves().Select(path => Json.Of(path))))
                              .With("vars", ObjectOf(trial.List("variables").Select(name => name.AsString), machine.Get))
                              .With("calls", Json.ListOf(calls))
                              .With("faults", Json.ListOf(faults)));
                calls.Clear();
                faults.Clear();
            }
            return lines;
        }
    }
}
