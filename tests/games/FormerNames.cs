using System;
using System.Collections.Generic;

namespace Statewick.Games
{
    /// <summary>Goes on using names that reloads have changed or taken away. It prints "ok", or what is wrong.</summary>
    internal sealed class FormerNames
    {
        private const string Dropped = "a hook was dropped, since the state 'Busy/Blocked' is gone";

        private static readonly string First = Export("Blocked", "hp");
        private static readonly string Renamed = Export("Stuck", "health");
        private static readonly string Bare = Export(null, null);
        private static int failures;

        private readonly Chart chart = Chart.Load(First);
        private readonly List<string> heard = new List<string>();
        private readonly Machine machine;

        private FormerNames()
        {
            machine = new Machine(chart);
            machine.OnFault(heard.Add);
            machine.Start();
        }

        private static int Main()
        {
            new FormerNames().ARenamedThingKeepsAllItsNames();
            new FormerNames().ThePresentVersionHasTheLastWord();
            new FormerNames().WhatIsGoneDoesNoHarm();
            new FormerNames().AHookWaitsForItsState();
            new FormerNames().LaterMachinesAndVariantsAreAlike();
            new FormerNames().ANameThatNoVersionHadIsAnError();
            if (failures == 0)
            {
                Console.WriteLine("ok");
            }
            return Math.Min(failures, 1);
        }

        /// <summary>A null name leaves its state or variable out.</summary>
        private static string Export(string blocked, string hp, string walk = "Walk", string ammo = "ammo")
        {
            string state = blocked == null ? "" : $", {{'id': 'b', 'name': '{blocked}', 'parent': 2, 'data': 7}}";
            string variable = hp == null ? "" : $", {{'id': 'h', 'name': '{hp}', 'type': 'int', 'value': 3, 'input': true}}";
            string values = hp == null ? "" : "{'index': 1, 'value': 9}";
            return $@"{{'statewickEngine': 2, 'id': 'c', 'name': 'Sentry', 'pacing': 'immediate', 'tickEvery': 0,
                'openEvents': false, 'constants': [], 'params': [], 'host': [], 'guards': [], 'actions': [], 'rules': [],
                'events': [{{'name': 'go', 'params': []}}], 'transitions': [{{'id': 't', 'from': 1, 'to': [3], 'on': ['go']}}],
                'variables': [{{'id': 'a', 'name': '{ammo}', 'type': 'int', 'value': 5}}{variable}],
                'variants': [{{'name': 'Boss', 'constants': [], 'variables': [{values}], 'alarms': []}}],
                'states': [{{'id': 'c', 'name': '', 'parent': -1, 'initial': [1]}}, {{'id': 'i', 'name': 'Idle', 'parent': 0}},
                    {{'id': 'u', 'name': 'Busy', 'parent': 0, 'initial': [3]}}, {{'id': 'w', 'name': '{walk}', 'parent': 2}}{state}]
                }}".Replace('\'', '"');
        }

        private static void Expect<T>(T actual, T wanted, [System.Runtime.CompilerServices.CallerLineNumber] int line = 0)
        {
            if (!Equals(actual, wanted))
            {
                ++failures;
                Console.Error.WriteLine($"line {line}: expected {wanted} and got {actual}");
            }
        }

        private static string Thrown(Action call)
        {
            try
            {
                call();
                return "";
            }
            catch (StatewickException error)
            {
                return error.Message;
            }
        }

        private void Hear(Change change) => heard.Add(change.State);

        private string TakeHeard()
        {
            string taken = string.Join(", ", heard);
            heard.Clear();
            return taken;
        }

        private void ARenamedThingKeepsAllItsNames()
        {
            chart.Reload(Renamed);
            chart.Reload(Export("Jammed", "life"));
            machine.Record();
            machine.OnEnter("Stuck", Hear);
            Expect(machine.Jump("Blocked") && machine.Set("hp", 2), true);
            Expect(machine.IsActive("Busy/Blocked") && machine.IsActive("Stuck"), true);
            Expect($"{machine.Get("hp").AsInt} {machine.Get("health").AsInt} {machine.Get("life").AsInt}", "2 2 2");
            Expect(TakeHeard(), "Busy/Jammed");
            Expect(machine.Recording().Contains("jump \"Busy/Jammed\"") && machine.Recording().Contains("set life = 2"), true);
        }

        private void ThePresentVersionHasTheLastWord()
        {
            chart.Reload(Export("Stuck", "health", "Blocked", "hp"));
            machine.Send("go");
            Expect(machine.IsActive("Blocked"), true);
            Expect(machine.Get("hp").AsInt, 5);
            chart.Reload(Renamed);
            Expect(machine.IsActive("Blocked"), true);
            Expect(machine.Get("hp").AsInt, 5);
        }

        private void WhatIsGoneDoesNoHarm()
        {
            machine.Set("hp", 1);
            machine.Jump("Blocked");
            chart.Reload(Renamed);
            chart.Reload(Bare);
            Expect(machine.IsActive("Blocked") || machine.IsActive("Stuck"), false);
            Expect(machine.Get("hp").AsInt, 3);
            Expect(chart.Data("Blocked").AsInt, 7);
            Expect(machine.Jump("Blocked") || machine.Set("hp", 2), false);
            Expect(TakeHeard(), "unknown state 'Blocked', unknown variable 'hp'");
        }

        private void AHookWaitsForItsState()
        {
            machine.OnEnter("Blocked", Hear);
            IDisposable removed = machine.OnEnter("Blocked", change => heard.Add("removed"));
            Expect(string.Join("; ", chart.Reload(Export(null, "hp"))), Dropped);
            machine.OnEnter("Blocked", change => heard.Add("late"));
            machine.OnLeave("Blocked", change => false);
            machine.OnChange("Blocked", "*", Hear);
            machine.OnChange("*", "Blocked", Hear);
            removed.Dispose();
            Expect(machine.Send("go"), Reply.Accepted);
            Expect(chart.Reload(Export(null, "hp", "Stroll")).Count, 0);
            Expect(TakeHeard(), "");
            chart.Reload(Renamed);
            machine.Jump("Stuck");
            Expect(TakeHeard(), "Busy/Stuck, late");
        }

        private void LaterMachinesAndVariantsAreAlike()
        {
            chart.Reload(Renamed);
            var later = new Machine(chart);
            Expect(later.Start(new Values { ["hp"] = 4 }), true);
            Expect(later.Get("health").AsInt, 4);
            chart.Reload(Bare);
            var boss = new Machine(chart.Variant("Boss"));
            Expect(boss.Get("hp").AsInt, 9);
            Expect(boss.IsActive("Blocked"), false);
        }

        private void ANameThatNoVersionHadIsAnError()
        {
            Expect(Thrown(() => chart.Reload(Renamed.Replace("\"c\"", "\"other\""))) != "", true);
            chart.Reload(Bare);
            Expect(Thrown(() => machine.IsActive("Stuck")), "unknown state 'Stuck'");
            Expect(Thrown(() => machine.Jump("Stuck")), "unknown state 'Stuck'");
            Expect(Thrown(() => machine.Get("health")), "unknown variable 'health'");
        }
    }
}
