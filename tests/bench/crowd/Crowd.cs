// 2,000 enemies that close in, fight, flee, die and come back. See games.mjs.
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using Statewick;

internal static class Crowd
{
    private const int Count = 2000;
    private const int Batch = 20;

    private static readonly Values Hit = new Values { { "damage", 2 } };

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
            long allocated = GC.GetAllocatedBytesForCurrentThread();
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
            long bytes = (GC.GetAllocatedBytesForCurrentThread() - allocated) / Batch;
            long distances = (long)(enemies.Sum(enemy => enemy.Away) * 1000);
            Console.WriteLine($"{NanosecondsAFrame(inMachines)} {NanosecondsAFrame(inPoll)} {bytes} {distances}");
        }
    }

    private static long NanosecondsAFrame(long ticks) => (long)Math.Round(ticks * 1e9 / Stopwatch.Frequency / Batch);

    private sealed class Enemy
    {
        private readonly int index;
        private readonly Machine machine;
        private readonly ByHand byHand;
        private bool isGone;

        public Enemy(Chart chart, int index)
        {
            this.index = index;
            Host host = new Host()
                .Query("distance", arguments => Away)
                .Command("wander", arguments => Wander(arguments[0].AsInt))
                .Command("approach", arguments => Approach(arguments[0].AsInt))
                .Command("retreat", arguments => Retreat(arguments[0].AsInt))
                .Command("strike", arguments => {})
                .Command("anim", arguments => {})
                .Command("despawn", arguments => Despawn());
            byHand = Environment.GetEnvironmentVariable("STATEWICK_BY_HAND") != null ? new ByHand(this) : null;
            machine = byHand == null ? new Machine(chart, host) : null;
            Spawn();
        }

        public double Away { get; private set; }

        public void Wander(int dt) => Away -= 0.05 * dt;
        public void Approach(int dt) => Away = Math.Max(10, Away - 0.1 * dt);
        public void Retreat(int dt) => Away += 0.1 * dt;
        public void Despawn() => isGone = true;

        public void Play(int frame)
        {
            machine?.Advance(16);
            byHand?.Advance(16);
            if (isGone)
            {
                Spawn();
            }
            else if (Away < 30 && (frame + index) % 97 == 0)
            {
                machine?.Send("hit", Hit);
                byHand?.Hit(2);
            }
        }

        private void Spawn()
        {
            isGone = false;
            Away = 200 + index % 200;
            machine?.Reset();
            machine?.Start();
            byHand?.Start();
        }
    }

    /// <summary>What enemy.fsm.json does, as a programmer would write it.</summary>
    private sealed class ByHand
    {
        private const long Never = long.MaxValue;

        private readonly Enemy host;
        private State state;
        private long now;
        private long due;
        private long cooled;
        private int hp;

        public ByHand(Enemy host)
        {
            this.host = host;
        }

        private enum State { Patrol, Alert, Waiting, Chase, Windup, Recover, Flee, Dying, Dead }

        public void Start()
        {
            hp = 10;
            cooled = Never;
            Enter(State.Patrol, 0);
            Poll();
        }

        public void Hit(int damage)
        {
            hp = Math.Max(0, hp - damage);
            Poll();
        }

        public void Advance(int dt)
        {
            long until = now + dt;
            while (due <= until || cooled <= until)
            {
                now = Math.Min(due, cooled);
                if (cooled == now)
                {
                    cooled = Never;
                }
                else
                {
                    Expire();
                }
                Poll();
            }
            now = until;
            switch (state)
            {
                case State.Patrol: host.Wander(dt); break;
                case State.Chase: host.Approach(dt); break;
                case State.Flee: host.Retreat(dt); break;
            }
            Poll();
        }

        private bool Enter(State next, int length)
        {
            state = next;
            due = length > 0 ? now + length : Never;
            return true;
        }

        private void Poll()
        {
            while (state < State.Dying && (
                hp == 0 ? Enter(State.Dying, 600)
                : state == State.Patrol ? host.Away < 180 && Enter(State.Alert, 400)
                : state == State.Chase && host.Away < 28 && cooled == Never ? Enter(State.Windup, 300)
                : state == State.Chase && host.Away > 270 ? Enter(State.Patrol, 0)
                : state >= State.Chase && state <= State.Recover && hp <= 3 && Enter(State.Flee, 3000)))
            {
                // One change may lead to the next.
            }
        }

        private void Expire()
        {
            switch (state)
            {
                case State.Alert: Enter(host.Away < 180 ? State.Chase : State.Waiting, host.Away < 180 ? 0 : 1600); break;
                case State.Windup: cooled = now + 1200; Enter(State.Recover, 250); break;
                case State.Recover: Enter(State.Chase, 0); break;
                case State.Flee: hp = Math.Min(10, hp + 2); Enter(State.Patrol, 0); break;
                case State.Dying: Enter(State.Dead, 0); host.Despawn(); break;
                default: Enter(State.Patrol, 0); break;
            }
        }
    }
}
