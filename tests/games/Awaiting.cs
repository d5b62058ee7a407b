using System;
using System.Collections.Generic;
using System.IO;
using System.Threading;
using System.Threading.Tasks;

namespace Statewick.Games
{
    /// <summary>Plays the export of Chop wood with tasks that await. It prints "ok", or what is wrong.</summary>
    internal sealed class Awaiting
    {
        private static Chart chart;
        private static int failures;

        private readonly Machine machine;
        private readonly List<string> deeds = new List<string>();
        private readonly List<TaskCompletionSource<bool>> walks = new List<TaskCompletionSource<bool>>();
        private TaskCompletionSource<int> swing;

        /// <summary>It has begun to walk.</summary>
        private Awaiting(Func<Value[], CancellationToken, Task<bool>> walk = null)
        {
            Host host = new Host()
                            .Query("distanceSquared", given => 0)
                            .AsyncTask("moveToTree", walk ?? ((given, cancel) => Walk(cancel)))
                            .AsyncTask("chopWood", (given, cancel) => Chop());
            machine = new Machine(chart, host);
            machine.OnFault(deeds.Add);
            machine.Start();
            machine.Send("TASK_STARTED");
            machine.Step();
        }

        private string Deeds => string.Join(", ", deeds);

        private static int Main(string[] arguments)
        {
            chart = Chart.Load(File.ReadAllText(arguments[0]));
            new Awaiting().ReturningIsSuccess();
            new Awaiting().FalseIsFailure();
            new Awaiting().AQuietFrameTakesAnOutcome();
            new Awaiting().AResultAfterACancellationIsIgnored();
            new Awaiting().ALateResultDoesNotEndTheNextRun();
            new Awaiting().AnotherThreadNeverMovesTheMachine();
            new Awaiting().AnExceptionIsAFaultAndAFailure();
            new Awaiting().ARestoreStartsOnlyWhatHadNotEnded();
            Expect(new Awaiting((given, cancel) => Task.FromResult(true)).AfterAStep(), "CHOPPING");
            Expect(new Awaiting((given, cancel) => Task.FromResult(false)).AfterAStep(), "GAVE_UP");
            if (failures == 0)
            {
                Console.WriteLine("ok");
            }
            return Math.Min(failures, 1);
        }

        private static void Expect<T>(T actual, T wanted, [System.Runtime.CompilerServices.CallerMemberName] string trial = "")
        {
            if (!Equals(actual, wanted))
            {
                ++failures;
                Console.Error.WriteLine($"{trial}: expected {wanted} and got {actual}");
            }
        }

        private async Task<bool> Walk(CancellationToken cancel)
        {
            var arrival = new TaskCompletionSource<bool>();
            walks.Add(arrival);
            deeds.Add("walk");
            using (cancel.Register(() => deeds.Add("stop")))
            {
                return await arrival.Task;
            }
        }

        private async Task Chop()
        {
            swing = new TaskCompletionSource<int>();
            deeds.Add("chop");
            await swing.Task;
        }

        /// <summary>The pacing is stepped, so an outcome waits in the queue.</summary>
        private string AfterAStep()
        {
            machine.Step();
            return machine.ActiveLeaves()[0];
        }

        private void ReturningIsSuccess()
        {
            Expect(AfterAStep(), "MOVING");
            walks[0].SetResult(true);
            Expect(AfterAStep(), "CHOPPING");
            Expect(machine.Step(), Reply.Refused);
            swing.SetResult(0);
            Expect(machine.Step(), Reply.Accepted);
            Expect(Deeds, "walk, chop, chop");
        }

        private void AQuietFrameTakesAnOutcome()
        {
            machine.Record();
            machine.Advance(16);
            machine.Advance(16);
            walks[0].SetResult(true);
            machine.Advance(16);
            Expect(machine.Recording().Contains("wait 16ms\nfinish moveToTree in MOVING\nwait 16ms\n"), true);
            Expect(AfterAStep(), "CHOPPING");
        }

        private void FalseIsFailure()
        {
            walks[0].SetResult(false);
            Expect(AfterAStep(), "GAVE_UP");
            Expect(machine.Status, Status.Failure);
            Expect(Deeds, "walk");
        }

        private void AResultAfterACancellationIsIgnored()
        {
            machine.Send("TREE_CHOPPED_DOWN");
            Expect(AfterAStep(), "COMPLETE");
            string saved = machine.Save();
            walks[0].SetResult(false);
            machine.Step();
            Expect(machine.Save(), saved);
            Expect(Deeds, "walk, stop");
        }

        private void ALateResultDoesNotEndTheNextRun()
        {
            machine.Jump("MOVING");
            walks[0].SetResult(false);
            Expect(AfterAStep(), "MOVING");
            walks[1].SetResult(true);
            Expect(AfterAStep(), "CHOPPING");
            Expect(Deeds, "walk, stop, walk, chop");
        }

        private void AnotherThreadNeverMovesTheMachine()
        {
            int own = Thread.CurrentThread.ManagedThreadId;
            machine.OnEnter("*", change => deeds.Add(Thread.CurrentThread.ManagedThreadId == own ? "here" : "elsewhere"));
            var other = new Thread(() => walks[0].SetResult(true));
            other.Start();
            other.Join();
            Expect(AfterAStep(), "CHOPPING");
            Expect(Deeds, "walk, chop, here");
        }

        private void AnExceptionIsAFaultAndAFailure()
        {
            walks[0].SetException(new IOException("no path"));
            Expect(AfterAStep(), "GAVE_UP");
            Expect(Deeds, "walk, the task 'moveToTree' threw IOException: no path, in 'task' of the state MOVING");
        }

        private void ARestoreStartsOnlyWhatHadNotEnded()
        {
            machine.Restore(machine.Save());
            Expect(Deeds, "walk, stop, walk");
            walks[1].SetResult(true);
            machine.Restore(machine.Save());
            Expect(AfterAStep(), "CHOPPING");
            Expect(Deeds, "walk, stop, walk, chop");
        }
    }
}
