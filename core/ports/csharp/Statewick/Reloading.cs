namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Runtime.ExceptionServices;

    /// <summary>Moves running machines to another version of their chart.</summary>
    internal static class Reloading
    {
        /// <summary>Throws unless the machine can move now.</summary>
        public static void DemandMovable(Context context, Definition definition)
        {
            if (context.Machine.Scheduler.IsInCall)
            {
                throw new StatewickException("a chart cannot be reloaded from inside a callback; wait until the call returns");
            }
            context.Host.DemandFunctionsOf(definition);
        }

        /// <summary>
        /// Every machine has its new version before any calls the game, which may turn to another of them.
        /// Returns what was dropped, each sentence once.
        /// </summary>
        public static List<string> MoveToTheirCharts(List<Context> contexts)
        {
            var losses = new List<string>();
            ExceptionDispatchInfo thrown = null;
            foreach (Action end in contexts.ConvertAll(context => BeginMove(context, losses)))
            {
                try
                {
                    end();
                }
                catch (Exception error)
                {
                    thrown = thrown ?? ExceptionDispatchInfo.Capture(error);
                }
            }
            thrown?.Throw();
            return losses.Distinct().ToList();
        }

        /// <summary>Calls nothing of the game's, and leaves the machine in a call, which the returned function ends.</summary>
        private static Action BeginMove(Context context, List<string> losses)
        {
            Scheduler scheduler = context.Machine.Scheduler;
            Json save = new SaveWriter(context).WriteWithTasksRunning();
            List<TaskHandle> running = context.Ongoing?.Tasks;
            context.Recorder?.Restart();
            context.Adopt(context.Machine.Chart.Definition);
            var fitter = new SaveFitter(context, save);
            int moves = context.Moves;
            fitter.Fit();
            // It stays where it is, for as long as it has been.
            context.Moves = moves;
            scheduler.BeginCall();
            losses.AddRange(fitter.Losses);
            foreach (Roster<Hook> hooks in new[] { context.Listeners.Leave, context.Listeners.Change, context.Listeners.Enter })
            {
                MoveHooks(hooks, context.Machine.Chart, losses);
            }
            Action cancelTasks = running == null ? null : MoveTasks(context, running);
            // Asked now, since the game may end a task that goes on before this machine's turn comes.
            Func<bool> complete = fitter.Completion(scheduler);
            return () =>
            {
                cancelTasks?.Invoke();
                scheduler.FinishPlacing(complete);
            };
        }

        /// <summary>A hook follows its states by their ids. While one is gone it waits, since an undo may bring that back.</summary>
        private static void MoveHooks(Roster<Hook> hooks, Chart chart, List<string> losses)
        {
            foreach (Hook hook in hooks.Items)
            {
                bool wasWaiting = GoneEndOf(hook) != null;
                hook.State = Followed(hook.State, chart);
                hook.Target = Followed(hook.Target, chart);
                State gone = GoneEndOf(hook);
                if (gone != null && !wasWaiting)
                {
                    losses.Add($"a hook was dropped, since the state {Errors.Quote(gone.Path)} is gone");
                }
            }
        }

        private static State Followed(State state, Chart chart) =>
            state == null ? null : chart.Family.StateWithId(state.Id, chart.Definition);

        private static State GoneEndOf(Hook hook) =>
            hook.State?.IsGone == true ? hook.State : hook.Target?.IsGone == true ? hook.Target : null;

        /// <summary>
        /// A task goes on if its state is still active and still names it in the same words.
        /// The others end now, and the returned function tells the game so, the newest first.
        /// </summary>
        private static Action MoveTasks(Context context, List<TaskHandle> running)
        {
            var listeners = new List<Action>();
            foreach (TaskHandle handle in running)
            {
                State state = context.Definition.StateWithId(handle.State.Id);
                if (context.IsActive(state) && state.TaskText == handle.State.TaskText)
                {
                    handle.State = state;
                    context.Ongoing.Tasks.Add(handle);
                }
                else
                {
                    listeners.Insert(0, handle.Abandon());
                }
            }
            return () => listeners.FindAll(listener => listener != null).ForEach(context.Listeners.Guarded);
        }
    }
}
