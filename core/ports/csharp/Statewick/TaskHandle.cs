namespace Statewick
{
    using System;
    using System.Threading;
    using System.Threading.Tasks;
    using Statewick.Internal;

    /// <summary>The game's handle on one run of a task. Use it on the machine's thread.</summary>
    public sealed class TaskHandle
    {
        /// <summary>Null once it has ended, so that a handle keeps no machine alive.</summary>
        private Scheduler scheduler;
        private Action cancelled;
        private Task awaited;

        internal TaskHandle(Scheduler scheduler, State state)
        {
            this.scheduler = scheduler;
            State = state;
        }

        public bool IsRunning => scheduler != null;

        internal State State { get; set; }
        internal bool IsAwaited => awaited != null;
        /// <summary>Whether what it awaits has ended, which the machine has yet to hear.</summary>
        internal bool HasOutcome => IsRunning && awaited != null && awaited.IsCompleted;
        internal bool HasSucceeded => awaited.Status == TaskStatus.RanToCompletion && ((awaited as Task<bool>)?.Result ?? true);

        /// <summary>It is ignored unless the task is running.</summary>
        public void Succeed() => Finish(true);

        /// <summary>It is ignored unless the task is running.</summary>
        public void Fail() => Finish(false);

        /// <summary>The listener is called if the machine stops wanting the task. It replaces an earlier one.</summary>
        public void OnCancel(Action listener) => cancelled = IsRunning ? listener : null;

        /// <summary>No continuation is attached, since it could run on any thread. The machine asks instead.</summary>
        internal void Await(Func<CancellationToken, Task> run)
        {
            var source = new CancellationTokenSource();
            OnCancel(source.Cancel);
            try
            {
                awaited = run(source.Token) ?? Task.FromException(new InvalidOperationException("it returned null, not a Task"));
            }
            catch (Exception error)
            {
                awaited = Task.FromException(error);
            }
            if (HasOutcome)
            {
                TakeOutcome();
            }
        }

        internal void TakeOutcome()
        {
            Exception error = awaited.Exception?.InnerException;
            if (error == null || error is OperationCanceledException)
            {
                Finish(HasSucceeded);
                return;
            }
            Scheduler own = scheduler;
            own.TellGame(() =>
            {
                own.Context.Listeners.TellGamesFault(
                    $"the task {Errors.Quote(State.TaskFunction.Name)} threw {error.GetType().Name}: {error.Message}, " +
                    $"in 'task' of {State.Describe()}");
                Fail();
            });
            own.Conclude();
        }

        /// <summary>Ends it with no outcome. Returns the listener that has yet to hear of that, or null.</summary>
        internal Action Abandon()
        {
            Action listener = cancelled;
            End();
            return listener;
        }

        internal void Finish(bool succeeded)
        {
            Scheduler own = scheduler;
            End();
            if (own != null)
            {
                Tasks.Finish(own, this, succeeded);
            }
        }

        private void End()
        {
            scheduler = null;
            cancelled = null;
        }
    }
}
