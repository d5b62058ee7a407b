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

        private readonly Dictionary<string, Supply> supplies = new Dictionary<string, Supply>();
        private readonly Dictionary<string, Action<TaskHandle, Value[]>> tasks = new Dictionary<string, Action<TaskHandle, Value[]>>();
        /// <summary>What its machines call, for each list of functions that their charts have.</summary>
        private readonly List<KeyValuePair<HostFunction[], Supply[]>> tables = new List<KeyValuePair<HostFunction[], Supply[]>>();

        public Host Command(string name, Action<Value[]> command)
        {
            Supply supply = SupplyOf(name);
            supply.Command = command;
            return Give(name, supply);
        }

        public Host Query(string name, Func<Value[], Value> query)
        {
            Supply supply = SupplyOf(name);
            supply.Query = query;
            return Give(name, supply);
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

        /// <summary>By the index of each function. The game may still replace them.</summary>
        internal Supply[] SuppliesFor(Definition definition)
        {
            HostFunction[] wanted = definition.Host;
            lock (tables)
            {
                Supply[] table = tables.Find(each => each.Key == wanted || NamesOf(each.Key).SequenceEqual(NamesOf(wanted))).Value;
                if (table == null)
                {
                    table = Array.ConvertAll(wanted, function => SupplyOf(function.Name));
                    tables.Add(new KeyValuePair<HostFunction[], Supply[]>(wanted, table));
                }
                return table;
            }
        }

        internal Action<TaskHandle, Value[]> TaskOf(HostFunction function) => tasks[function.Name];

        private static IEnumerable<string> NamesOf(HostFunction[] functions) => functions.Select(function => function.Name);

        private Supply SupplyOf(string name) => supplies.ContainsKey(name) ? supplies[name] : default(Supply);

        private Host Give(string name, Supply supply)
        {
            lock (tables)
            {
                supplies[name] = supply;
                foreach (KeyValuePair<HostFunction[], Supply[]> table in tables)
                {
                    for (int index = 0; index < table.Key.Length; ++index)
                    {
                        table.Value[index] = table.Key[index].Name == name ? supply : table.Value[index];
                    }
                }
            }
            return this;
        }

        private bool Supplies(HostFunction function) =>
            function.Result != null ? SupplyOf(function.Name).Query != null
            : function.IsTask       ? tasks.ContainsKey(function.Name) && TaskOf(function) != null
                                    : SupplyOf(function.Name).Command != null;

        private string DescribeLack(HostFunction function) =>
            Errors.Quote(function.Name) +
            (function.IsTask && SupplyOf(function.Name).Command != null ? " as a task" : "");

        /// <summary>What the game has given under one name, other than a task.</summary>
        internal struct Supply
        {
            public Action<Value[]> Command;
            public Func<Value[], Value> Query;
        }
    }
}
