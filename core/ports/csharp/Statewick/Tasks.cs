namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>Starts, finishes and cancels the tasks of a machine.</summary>
    internal static class Tasks
    {
        /// <summary>The statement that starts a state's task. One whose arguments fault does not start.</summary>
        public static bool Call(Context context, State state, Arguments arguments)
        {
            Value[] values = Arguments.Evaluate(arguments, context);
            var handle = new TaskHandle(context.Machine.Scheduler, state);
            context.Ongoing.Tasks.Add(handle);
            context.Recorder?.Calling(state.TaskFunction.Index);
            context.Host.TaskOf(state.TaskFunction)(handle, values);
            return false;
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
            foreach (TaskHandle handle in context.Ongoing.Tasks)
            {
                if (handle.State == state)
                {
                    context.Ongoing.Tasks.Remove(handle);
                    TellCancelled(context, handle);
                    return;
                }
            }
        }

        /// <summary>The newest comes first.</summary>
        public static void CancelAll(Context context)
        {
            if (context.Ongoing.Tasks.Count == 0)
            {
                return;
            }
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
