namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>Starts, finishes and cancels the tasks of a machine.</summary>
    internal static class Tasks
    {
        /// <summary>One whose arguments fault does not start.</summary>
        public static void Start(Scheduler scheduler, State state)
        {
            Context context = scheduler.Context;
            Truth start = running =>
            {
                Value[] arguments = Arguments.Evaluate(state.TaskArguments, context);
                var handle = new TaskHandle(scheduler, state);
                context.Ongoing.Tasks.Add(handle);
                context.Recorder?.Callback(CallbackKind.Call, state.TaskFunction.Index);
                context.Supplies[state.TaskFunction.Index].Task(handle, arguments);
                return false;
            };
            context.Run(new Code { Truth = start, Key = "task", Owner = state });
        }

        public static void Finish(Scheduler scheduler, TaskHandle handle, bool succeeded)
        {
            Context context = scheduler.Context;
            if (!context.Ongoing.Tasks.Contains(handle))
            {
                return;
            }
            // The recorder may save the machine, in which the task must still be running.
            context.Recorder?.EndTask(handle.State.OutcomeEvent(succeeded));
            context.Ongoing.Tasks.Remove(handle);
            scheduler.Post(handle.State.OutcomeEvent(succeeded), Event.NoValues, context.Self);
            if (!succeeded)
            {
                scheduler.Warn(context.Definition.Warnings.AboutFailure(handle.State.TaskFunction));
            }
            scheduler.Conclude();
        }

        public static bool AreAwaited(Context context) => context.Ongoing.Tasks.Exists(handle => handle.IsAwaited);

        /// <summary>Takes the outcomes of the awaited tasks that have ended, oldest first.</summary>
        public static void Collect(Context context)
        {
            // Those that start meanwhile wait for the next call, or quick ones could keep this one going for ever.
            if (context.Ongoing.Tasks.Exists(handle => handle.HasOutcome))
            {
                foreach (TaskHandle handle in context.Ongoing.Tasks.ToArray())
                {
                    if (handle.HasOutcome)
                    {
                        handle.TakeOutcome();
                    }
                }
            }
        }

        /// <summary>Cancels a state's task if it is running, and voids its outcome if that is waiting.</summary>
        public static void Cancel(Context context, State state)
        {
            for (int position = context.Queue.Count - 1; position >= 0; --position)
            {
                if (context.Queue.Items[position].Event.TaskState == state)
                {
                    context.Queue.RemoveAt(position);
                }
            }
            TaskHandle running = context.Ongoing.Tasks.Find(handle => handle.State == state);
            if (context.Ongoing.Tasks.Remove(running))
            {
                TellCancelled(context, running);
            }
        }

        /// <summary>The newest comes first.</summary>
        public static void CancelAll(Context context)
        {
            var running = new Stack<TaskHandle>(context.Ongoing.Tasks);
            context.Ongoing.Tasks.Clear();
            foreach (TaskHandle handle in running)
            {
                TellCancelled(context, handle);
            }
        }

        private static void TellCancelled(Context context, TaskHandle handle)
        {
            context.Recorder?.Callback(CallbackKind.Cancel, handle.State.TaskFunction.Index);
            Action listener = handle.Abandon();
            if (listener != null)
            {
                context.Listeners.Guarded(listener);
            }
        }
    }
}
