// 2,000 enemies that close in, fight, flee, die and come back. See compare.mjs.
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using Statewick;

internal static class Crowd
{
    private const int Count = 2000;
    private const int Batch = 20;

    private static void Main()
    {
        string port = Environment.GetEnvironmentVariable("STATEWICK_PORT");
        StatewickLink link = string.IsNullOrEmpty(port) ? null : new StatewickLink(port: int.Parse(port));
        Chart chart = Chart.Load(File.ReadAllText("enemy.json"));
        Enemy[] enemies = Enumerable.Range(0, Count).Select(index => new Enemy(chart, index)).ToArray();
        for (int frame = 0; ;)
        {
            long inMachines = 0;
            long inPoll = 0;
            for (int left = Batch; left > 0; --left, ++frame)
            {
                long began = Stopwatch.GetTimestamp();
                foreach (Enemy enemy in enemies)
                {
                    enemy.Play(frame);
                }
                long played = Stopwatch.GetTimestamp();
                link?.Poll();
                inMachines += played - began;
                inPoll += Stopwatch.GetTimestamp() - played;
            }
            Console.WriteLine($"{MicrosecondsAFrame(inMachines)} {MicrosecondsAFrame(inPoll)}");
        }
    }

    private static long MicrosecondsAFrame(long ticks) => (long)Math.Round(ticks * 1e6 / Stopwatch.Frequency / Batch);

    private sealed class Enemy
    {
        private readonly int index;
        private readonly Machine machine;
        private double away;
        private bool isGone;

        public Enemy(Chart chart, int index)
        {
            this.index = index;
            Host host = new Host()
                .Query("distance", arguments => away)
                .Command("wander", arguments => away -= 0.05 * arguments[0].AsInt)
                .Command("approach", arguments => away = Math.Max(10, away - 0.1 * arguments[0].AsInt))
                .Command("retreat", arguments => away += 0.1 * arguments[0].AsInt)
                .Command("strike", arguments => {})
                .Command("anim", arguments => {})
                .Command("despawn", arguments => isGone = true);
            machine = new Machine(chart, host);
            Spawn();
        }

        public void Play(int frame)
        {
            machine.Advance(16);
            if (isGone)
            {
                isGone = false;
                machine.Reset();
                Spawn();
            }
            else if (away < 30 && (frame + index) % 97 == 0)
            {
                machine.Send("hit", new Values { { "damage", 2 } });
            }
        }

        private void Spawn()
        {
            away = 200 + index % 200;
            machine.Seed(index);
            machine.Start();
        }
    }
}
