using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Statewick.Games
{
    /// <summary>Disturbs an enemy's quiet frames, recorded and not. It prints "ok", or what is wrong.</summary>
    internal sealed class QuietFrames
    {
        private static readonly Chart Chart = Chart.Load(File.ReadAllText("enemy.json"));
        private static int failures;

        private readonly Host host = new Host();
        private readonly Machine machine;
        private readonly List<string> deeds = new List<string>();
        private readonly bool isRecorded;
        /// <summary>What the game does in the next call of a function.</summary>
        private readonly Dictionary<string, Action> inside = new Dictionary<string, Action>();
        private Value distance = 500.0;

        /// <summary>It has patrolled for some frames.</summary>
        private QuietFrames(bool isRecorded)
        {
            this.isRecorded = isRecorded;
            foreach (string name in new[] { "wander", "approach", "retreat", "strike", "anim", "despawn" })
            {
                host.Command(name, given => Do(name, name + " " + string.Join(" ", given)));
            }
            host.Query("distance", given =>
            {
                Do("distance", "distance");
                return distance;
            });
            machine = new Machine(Chart, host);
            machine.OnFault(deeds.Add);
            machine.OnWarning(message => {});
            machine.Record(isRecorded ? 1000 : 0);
            machine.Start();
            Play(5);
        }

        private static int Main()
        {
            foreach (bool isRecorded in new[] { false, true })
            {
                new QuietFrames(isRecorded).AnExceptionEndsOnlyItsBlock();
                new QuietFrames(isRecorded).AWrongAnswerEndsOnlyItsGuard();
                new QuietFrames(isRecorded).ASendWaitsForTheFrame();
                new QuietFrames(isRecorded).AnAdvanceWaitsForTheFrame();
                new QuietFrames(isRecorded).ASetIsSeenByTheNextFrame();
                new QuietFrames(isRecorded).AVetoedTransitionIsTriedInEachFrame();
                new QuietFrames(isRecorded).ASubscriberHearsOfEachTick();
                new QuietFrames(isRecorded).AFunctionCanBeReplaced();
                new QuietFrames(isRecorded).ArgumentsCanBeKeptOrChanged();
            }
            new QuietFrames(false).ARecordingCanBeginInsideAFrame();
            new QuietFrames(true).ARecordingCanEndInsideAFrame();
            new QuietFrames(true).ALongWaitKeepsEveryLine();
            if (failures == 0)
            {
                Console.WriteLine("ok");
            }
            return Math.Min(failures, 1);
        }

        private static void Expect<T>(T actual, T wanted, [System.Runtime.CompilerServices.CallerLineNumber] int line = 0)
        {
            if (!Equals(actual, wanted))
            {
                ++failures;
                Console.Error.WriteLine($"line {line}: expected {wanted} and got {actual}");
            }
        }

        private void Do(string name, string deed)
        {
            Action action;
            deeds.Add(deed);
            if (inside.TryGetValue(name, out action) && inside.Remove(name))
            {
                action();
            }
        }

        /// <summary>Returns the deeds of the last frame.</summary>
        private string Play(int frames = 1)
        {
            for (; frames > 0; --frames)
            {
                deeds.Clear();
                try
                {
                    machine.Advance(16);
                }
                catch (InvalidOperationException error)
                {
                    deeds.Add(error.Message);
                }
            }
            return string.Join(", ", deeds);
        }

        /// <summary>The last lines before the closing expectations, with each checkpoint cut down to its word.</summary>
        private void ExpectRecorded(string wanted, [System.Runtime.CompilerServices.CallerLineNumber] int line = 0)
        {
            IEnumerable<string> backwards = machine.Recording().Split('\n').Reverse().Skip(4).Take(wanted.Split('|').Length);
            string last = string.Join("|", backwards.Reverse().Select(each => each.Split('{')[0].Trim()));
            Expect(last, isRecorded ? wanted : "", line);
        }

        private void AnExceptionEndsOnlyItsBlock()
        {
            inside["wander"] = () => { throw new InvalidOperationException("thrown"); };
            Expect(Play(), "wander 16, distance, thrown");
            Expect(Play(), "wander 16, distance");
            ExpectRecorded("wait 16ms|checkpoint|stub distance = 500.0|wait 16ms");
        }

        private void AWrongAnswerEndsOnlyItsGuard()
        {
            distance = 100;
            Expect(Play(40), "approach 16, distance, distance");
            distance = "near";
            inside["distance"] = () => inside["distance"] = () => distance = 100.0;
            Expect(Play(), "approach 16, distance, the game answered 'distance' with a string, not a float, " +
                           "in 'if' of the transition Alive/Combat/Chase → Alive/Combat/Windup, distance");
            Expect(Play(), "approach 16, distance, distance");
        }

        private void ASendWaitsForTheFrame()
        {
            inside["wander"] = () => deeds.Add(machine.Send("noise").ToString());
            Expect(Play(), "wander 16, Queued, distance, anim \"look\"");
            Expect(Play(), "");
            ExpectRecorded("wait 16ms|during wander: send noise|wait 16ms|expect in(\"Alive/Alert\")|wait 16ms");
        }

        private void AnAdvanceWaitsForTheFrame()
        {
            inside["distance"] = () => machine.Advance(5);
            Expect(Play(), "wander 16, distance, wander 5, distance");
            Expect(machine.Time, 101);
            ExpectRecorded("wait 16ms|during distance: wait 5ms|wait 16ms");
        }

        private void ASetIsSeenByTheNextFrame()
        {
            inside["wander"] = () => machine.Set("hp", 0);
            Expect(Play(), "wander 16, distance");
            Expect(Play(), "wander 16, anim \"die\"");
            ExpectRecorded("during wander: set hp = 0|wait 16ms|wait 16ms|expect in(\"Dying\")");
        }

        private void AVetoedTransitionIsTriedInEachFrame()
        {
            IDisposable veto = machine.OnLeave("Alive", change => false);
            machine.Set("hp", 0);
            Expect(Play(3), "wander 16");
            veto.Dispose();
            Expect(Play(), "wander 16, anim \"die\"");
        }

        private void ASubscriberHearsOfEachTick()
        {
            inside["distance"] = () => machine.Subscribe(heard => deeds.Add("rest"));
            Expect(Play(), "wander 16, distance, rest");
            Expect(Play(3), "wander 16, distance, rest");
            machine.Send("noise");
            Expect(Play(3), "");
        }

        private void AFunctionCanBeReplaced()
        {
            inside["wander"] = () => host.Query("distance", given => 1.0);
            Expect(Play(), "wander 16, anim \"look\"");
        }

        private void ArgumentsCanBeKeptOrChanged()
        {
            var kept = new List<Value[]>();
            host.Command("wander", kept.Add);
            new List<int> { 16, 20, 17, 16 }.ForEach(length => machine.Advance(length));
            Expect(string.Join(" ", kept.Select(given => given[0])), "16 20 17 16");
            kept[0][0] = 0;
            machine.Advance(16);
            Expect(kept.Last()[0], 16);
        }

        private void ARecordingCanBeginInsideAFrame()
        {
            inside["wander"] = () => machine.Record();
            Play(3);
            Expect(machine.Recording().Contains("\"time\":96,"), true);
            Expect(machine.Recording().Contains("}\nstub distance = 500.0\nwait 16ms\nwait 16ms\nexpect"), true);
        }

        private void ARecordingCanEndInsideAFrame()
        {
            inside["distance"] = () => machine.Record(0);
            Expect(Play(2), "wander 16, distance");
            Expect(machine.Recording(), "");
        }

        private void ALongWaitKeepsEveryLine()
        {
            machine.Record(1000000);
            Play(70000);
            Expect(machine.Recording().Split('\n').Count(line => line == "wait 16ms"), 70005);
        }
    }
}
