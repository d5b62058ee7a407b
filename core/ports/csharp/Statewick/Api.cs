namespace Statewick
{
    using System;
    using System.Collections.Generic;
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
        private readonly Dictionary<string, Action<Value[]>> commands = new Dictionary<string, Action<Value[]>>();
        private readonly Dictionary<string, Func<Value[], Value>> queries =
            new Dictionary<string, Func<Value[], Value>>();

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

        internal bool Supplies(HostFunction function) =>
            function.Result == null ? commands.ContainsKey(function.Name) : queries.ContainsKey(function.Name);

        internal void Do(string name, Value[] arguments) => commands[name](arguments);
        internal Value Ask(string name, Value[] arguments) => queries[name](arguments);
    }
}
