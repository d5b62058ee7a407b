namespace Statewick
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Statewick.Internal;

    // What can be asked of a machine without changing it, and its hooks. A state may be "*" in a hook.
    public sealed partial class Machine
    {
        /// <summary>What Can selects with, once it has been needed.</summary>
        private Selector onlooker;

        public Value Get(string variable)
        {
            int index = Chart.IndexOfVariable(variable);
            return index >= 0 ? context.Variables[index] : Chart.Family.GoneValue(variable, Chart.VariantName);
        }

        /// <summary>Whether the event would be accepted now. It asks queries but no hook.</summary>
        public bool Can(string name, Values parameters = null)
        {
            Event asked = context.Definition.EventCalled(name);
            if (Status != Status.Running || asked == null || asked.IsPrivate)
            {
                return false;
            }
            // A query may ask too, and then needs one of its own.
            Selector looking = onlooker ?? new Selector(new Context(null, context.Definition, context.Host, context.Self));
            onlooker = null;
            Context copy = looking.Context;
            copy.LookAt(context);
            copy.MakeCurrent(asked, copy.BufferOf(asked.Params.Length), null);
            bool accepts = asked.Arrange(parameters, copy.Params) == null && looking.Select(asked);
            onlooker = looking;
            copy.Rethrow();
            return accepts;
        }

        public bool IsActive(string state) => context.IsActive(Chart.StateCalled(state));

        /// <summary>Their full paths, in document order.</summary>
        public IReadOnlyList<string> ActiveLeaves() =>
            context.Active.Where(state => state.IsLeaf).Select(state => state.Path).ToList();

        /// <summary>A hook that returns false vetoes.</summary>
        public IDisposable OnLeave(string state, Predicate<Change> hook) =>
            context.Listeners.Leave.Add(HookOf(hook, state, "*"));

        public IDisposable OnEnter(string state, Action<Change> hook) =>
            context.Listeners.Enter.Add(HookOf(Allowing(hook), state, "*"));

        public IDisposable OnChange(string source, string target, Action<Change> hook) =>
            context.Listeners.Change.Add(HookOf(Allowing(hook), source, target));

        /// <summary>The listener is called once the machine is at rest, after a call that changed it.</summary>
        public IDisposable Subscribe(Action<Machine> listener)
        {
            context.IsHeard = true;
            return context.Listeners.Rest.Add(() => listener(this));
        }

        public IDisposable OnFault(Action<string> listener) => context.Listeners.Fault.Add(listener);

        /// <summary>The game did something that works, but that no proof of the chart covers.</summary>
        public IDisposable OnWarning(Action<string> listener) => context.Listeners.Warning.Add(listener);

        public IDisposable OnLog(Action<Value> listener) => context.Listeners.Log.Add(listener);

        /// <summary>The listener gets the event, the recipient and the params of a `send … to`.</summary>
        public IDisposable OnMessage(Action<string, Value, Values> listener) => context.Listeners.Message.Add(listener);

        private static Predicate<Change> Allowing(Action<Change> hook)
        {
            return change =>
            {
                hook(change);
                return true;
            };
        }

        private Hook HookOf(Predicate<Change> callback, string state, string target)
        {
            context.IsHooked = true;
            return new Hook {
                Callback = callback,
                State = state == "*" ? null : Chart.StateCalled(state),
                Target = target == "*" ? null : Chart.StateCalled(target),
            };
        }
    }
}
