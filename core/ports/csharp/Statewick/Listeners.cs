namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Runtime.ExceptionServices;

    /// <summary>A hook for leaving, changing or entering. A null state or target is any.</summary>
    internal sealed class Hook
    {
        public Predicate<Change> Callback;
        public State State;
        public State Target;
    }

    /// <summary>Where a move goes from and to, for hooks. Both are null for the start, a jump and a restore.</summary>
    internal struct Ends
    {
        public State Source;
        public State Target;
    }

    /// <summary>Its array is replaced, never changed, so a callback may add and remove others.</summary>
    internal sealed class Roster<T> where T : class
    {
        public static readonly T[] None = {};

        public T[] Items { get; private set; } = None;

        public IDisposable Add(T item)
        {
            Items = Items.Concat(new[] { item }).ToArray();
            return new Remover { Remove = () => Remove(item) };
        }

        public void Remove(T item) => Items = Items.Where(other => !ReferenceEquals(other, item)).ToArray();

        private sealed class Remover : IDisposable
        {
            public Action Remove;

            public void Dispose() => Remove();
        }
    }

    /// <summary>Calls the game back. An exception from the game waits until the machine is at rest.</summary>
    internal sealed class Listeners
    {
        public readonly Roster<Hook> Leave = new Roster<Hook>();
        public readonly Roster<Hook> Enter = new Roster<Hook>();
        public readonly Roster<Hook> Change = new Roster<Hook>();
        public readonly Roster<Action> Rest = new Roster<Action>();
        public readonly Roster<Action<string>> Fault = new Roster<Action<string>>();
        public readonly Roster<Action<string>> Warning = new Roster<Action<string>>();
        public readonly Roster<Action<Value>> Log = new Roster<Action<Value>>();
        public readonly Roster<Action<string, Value, Values>> Message = new Roster<Action<string, Value, Values>>();

        public bool IsQuiet;

        private readonly Context context;

        public Listeners(Context context)
        {
            this.context = context;
        }

        public void Keep(Exception error)
        {
            context.Disturb();
            context.Thrown = context.Thrown ?? ExceptionDispatchInfo.Capture(error);
        }

        public void Guarded(Action callback)
        {
            try
            {
                callback();
            }
            catch (Exception error)
            {
                Keep(error);
            }
        }

        /// <summary>For a fault that comes of the chart, and so comes again in a replay.</summary>
        public void TellFault(string message)
        {
            context.Recorder?.Callback(CallbackKind.Fault);
            TellFault(message, true);
        }

        /// <summary>For a fault that comes of what the game did.</summary>
        public void TellGamesFault(string message) => TellFault(message, false);

        public void TellWarning(string message)
        {
            if (Warning.Items.Length == 0)
            {
#if UNITY_5_3_OR_NEWER
                UnityEngine.Debug.LogWarning($"{context.Definition.Name}: {message}");
#else
                Console.Error.WriteLine($"{context.Definition.Name}: warning: {message}");
#endif
            }
            Tell(Warning.Items, message);
        }

        public void TellLog(Value value)
        {
            context.Recorder?.Callback(CallbackKind.Log);
            Tell(Log.Items, value);
        }

        public void TellMessage(Envelope envelope)
        {
            context.Recorder?.Callback(CallbackKind.Message);
            foreach (Action<string, Value, Values> listener in Message.Items)
            {
                Guarded(() => listener(envelope.Event.Name, envelope.Recipient.Value, envelope.Event.ByName(envelope.Params)));
            }
        }

        public void TellRest()
        {
            foreach (Action listener in Rest.Items)
            {
                // An exception that waits must not come out of a call that the subscriber makes.
                ExceptionDispatchInfo earlier = context.Thrown;
                context.Thrown = null;
                Guarded(listener);
                context.Thrown = earlier ?? context.Thrown;
            }
        }

        /// <summary>Ask before anything is left.</summary>
        public Ends EndsOf(Move move)
        {
            State source = move.Transition.Source;
            State leaf = null;
            for (int position = context.Active.Count - 1; move.Transition.Wildcard && position > 0; --position)
            {
                leaf = context.Active[position].IsLeaf && source.IsOrHolds(context.Active[position]) ? context.Active[position] : leaf;
            }
            return new Ends { Source = leaf ?? source, Target = move.Targets[0] };
        }

        public bool AllowLeaving(State state, Ends ends)
        {
            context.Recorder?.Callback(CallbackKind.Leave, state.Index);
            Hook[] hooks = context.IsHooked ? Leave.Items : Roster<Hook>.None;
            bool isAllowed = CallThoseFor(null, hooks, state, ends) && CallThoseFor(state, hooks, state, ends);
            if (!isAllowed)
            {
                context.Recorder?.Input("veto");
            }
            return isAllowed;
        }

        public void TellChange(Ends ends)
        {
            context.Recorder?.Callback(CallbackKind.Change, ends.Target.Index);
            foreach (Hook hook in Change.Items)
            {
                if ((hook.State?.IsOrHolds(ends.Source) ?? true) && (hook.Target?.IsOrHolds(ends.Target) ?? true))
                {
                    Call(hook, ends.Target, ends);
                }
            }
        }

        public void TellEntered(State[] entered, Ends ends = default(Ends))
        {
            for (int position = 0; (context.IsHooked || context.Recorder != null) && position < entered.Length; ++position)
            {
                State state = entered[position];
                Hook[] hooks = Enter.Items;
                context.Recorder?.Callback(CallbackKind.Enter, state.Index);
                CallThoseFor(state, hooks, state, ends);
                CallThoseFor(null, hooks, state, ends);
            }
        }

        /// <summary>Calls the hooks that name a state, or with null those for any. Returns false at the first veto.</summary>
        private bool CallThoseFor(State named, Hook[] hooks, State state, Ends ends)
        {
            foreach (Hook hook in hooks)
            {
                if (hook.State == named && !Call(hook, state, ends))
                {
                    return false;
                }
            }
            return true;
        }

        private void TellFault(string message, bool isOwn)
        {
            context.Recorder?.Faulted(message, isOwn);
            if (!IsQuiet)
            {
                Census.Link?.NoteFault(context, message);
            }
            if (Fault.Items.Length == 0 && !IsQuiet)
            {
#if UNITY_5_3_OR_NEWER
                UnityEngine.Debug.LogError($"{context.Self}: {message}");
#else
                Console.Error.WriteLine($"{context.Self}: {message}");
#endif
            }
            Tell(Fault.Items, message);
        }

        private bool Call(Hook hook, State state, Ends ends)
        {
            try
            {
                return hook.Callback(ChangeOf(state, ends.Source?.Path ?? "", ends.Target?.Path ?? ""));
            }
            catch (Exception error)
            {
                Keep(error);
                return true;
            }
        }

        private Change ChangeOf(State state, string source, string target)
        {
            Event taken = context.Event;
            foreach (Change known in state.RecentChanges.Items)
            {
                if (known != null && known.Source == source && known.Target == target && known.Event == taken.Name &&
                    taken.AreNamed(context.Params, known.Params))
                {
                    return known;
                }
            }
            return state.RecentChanges.Add(new Change {
                State = state.Path,
                Source = source,
                Target = target,
                Event = taken.Name,
                Params = taken.ByName(context.Params),
            });
        }

        private void Tell<T>(Action<T>[] listeners, T news)
        {
            foreach (Action<T> listener in listeners)
            {
                try
                {
                    listener(news);
                }
                catch (Exception error)
                {
                    Keep(error);
                }
            }
        }
    }
}
