namespace Statewick
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Threading;
    using System.Threading.Tasks;
    using Statewick.Internal;

    public enum Status { NotStarted, Running, Success, Failure }

    /// <summary>What became of an event.</summary>
    public enum Reply { Refused, Accepted, Queued }

    /// <summary>A bad export or save, a missing host function, or a question about what the chart lacks.</summary>
    public sealed class StatewickException : Exception
    {
        public StatewickException(string message) : base(message) {}
    }

    /// <summary>Replaces the machine's generator. A draw of null is left to the machine.</summary>
    public interface IDice
    {
        int? Random(int low, int high);
        bool? Chance(double probability);
    }

    /// <summary>What a hook is told. States are full paths.</summary>
    public sealed class Change
    {
        public string State { get; internal set; }
        public string Source { get; internal set; }
        public string Target { get; internal set; }
        public string Event { get; internal set; }
        public Values Params { get; internal set; }
    }

    /// <summary>The game's functions, by their names in the chart. Each gets its arguments in order.</summary>
    public sealed class Host
    {
        internal static readonly Host None = new Host();

        private readonly Dictionary<string, Action<Value[]>> commands = new Dictionary<string, Action<Value[]>>();
        private readonly Dictionary<string, Func<Value[], Value>> queries =
            new Dictionary<string, Func<Value[], Value>>();
        private readonly Dictionary<string, Action<TaskHandle, Value[]>> tasks =
            new Dictionary<string, Action<TaskHandle, Value[]>>();

        public Host Command(string name, Action<Value[]> command)
        {
            commands[name] = command;
            return this;
        }

        public Host Query(string name, Func<Value[], Value> query)
        {
            queries[name] = query;
            return this;
        }

        /// <summary>A task that the game ends through its handle.</summary>
        public Host Task(string name, Action<TaskHandle, Value[]> start)
        {
            tasks[name] = start;
            return this;
        }

        /// <summary>A task that awaits. The machine takes its outcome at the next Send, Step or Advance.</summary>
        public Host AsyncTask(string name, Func<Value[], CancellationToken, Task> run) =>
            Task(name, (handle, arguments) => handle.Await(cancel => run(arguments, cancel)));

        /// <summary>A result of false is failure.</summary>
        public Host AsyncTask(string name, Func<Value[], CancellationToken, Task<bool>> run) =>
            Task(name, (handle, arguments) => handle.Await(cancel => run(arguments, cancel)));

        internal void DemandFunctionsOf(Definition definition)
        {
            IEnumerable<HostFunction> missing = definition.Host.Where(function => !Supplies(function));
            if (missing.Any())
            {
                string names = string.Join(", ", missing.Select(DescribeLack));
                throw new StatewickException($"the host of {Errors.Quote(definition.Name)} lacks {names}; give it a function for each");
            }
        }

        internal void Do(string name, Value[] arguments) => commands[name](arguments);
        internal Value Ask(string name, Value[] arguments) => queries[name](arguments);
        internal void Start(string name, TaskHandle handle, Value[] arguments) => tasks[name](handle, arguments);

        private bool Supplies(HostFunction function)
        {
            if (function.Result != null)
            {
                return queries.ContainsKey(function.Name);
            }
            return function.IsTask ? tasks.ContainsKey(function.Name) : commands.ContainsKey(function.Name);
        }

        private string DescribeLack(HostFunction function) =>
            Errors.Quote(function.Name) + (function.IsTask && commands.ContainsKey(function.Name) ? " as a task" : "");
    }
}
