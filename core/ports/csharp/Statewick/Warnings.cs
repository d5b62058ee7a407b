namespace Statewick.Internal
{
    using System.Collections.Generic;

    /// <summary>
    /// What a game may do, but no proof covers. Each gives a message the first time for a name, and otherwise null.
    /// A chart and its variants share one.
    /// </summary>
    internal sealed class Warnings
    {
        private const string Unproven = "which no proof covers";

        private readonly HashSet<string> variables = new HashSet<string>();
        private readonly HashSet<string> parameters = new HashSet<string>();
        private readonly HashSet<string> functions = new HashSet<string>();
        /// <summary>An export of format 1 does not say which variables are inputs.</summary>
        private readonly bool marksInputs;

        public Warnings(Json export)
        {
            marksInputs = export["statewickEngine"].AsInt > 1;
        }

        public string AboutSet(Field variable, bool hasStarted)
        {
            if (!marksInputs || variable.IsInput || (variable.IsStartInput && !hasStarted) || !Claim(variables, variable.Name))
            {
                return null;
            }
            string name = Errors.Quote(variable.Name);
            return variable.IsStartInput ? $"the game set {name} after the start, {Unproven}; make it an input at any time in the chart"
                                         : $"the game set {name}, {Unproven}; make it an input in the chart";
        }

        public string AboutParam(Event sent, Field param, Value value) =>
            param.IsInRange(value) || !Claim(parameters, param.Name)
                ? null
                : $"the param {Errors.Quote(param.Name)} of {Errors.Quote(sent.Name)} was outside its range, {Unproven}; " +
                  "widen the range in the chart";

        public string AboutAnswer(HostFunction query, Value answer) =>
            query.Result.IsInRange(answer) || !Claim(functions, query.Name)
                ? null
                : $"the game answered {Errors.Quote(query.Name)} outside its range, {Unproven}; widen the range in the chart";

        public string AboutFailure(HostFunction task) =>
            task.CanFail || !Claim(functions, task.Name)
                ? null
                : $"the game failed the task {Errors.Quote(task.Name)}, {Unproven}; let it fail in the chart";

        /// <summary>Machines on several threads may share a chart.</summary>
        private static bool Claim(HashSet<string> warned, string name)
        {
            lock (warned)
            {
                return warned.Add(name);
            }
        }
    }
}
