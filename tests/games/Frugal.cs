// Prints the bytes that the C# runtime allocates for each kind of call, once it has warmed up.
using System;
using System.IO;
using Statewick;

internal static class Frugal
{
    /// <summary>`go` leaves for a history to go back from, and `call` pushes what `back` pops.</summary>
    private const string Clerk = @"{'statewickEngine': 2, 'id': 'c', 'name': 'Clerk', 'pacing': 'immediate', 'tickEvery': 0,
        'openEvents': false, 'variables': [], 'constants': [], 'params': [], 'host': [], 'guards': [], 'actions': [], 'rules': [],
        'events': [{'name': 'next', 'params': []}, {'name': 'go', 'params': []}, {'name': 'call', 'params': []},
            {'name': 'back', 'params': []}],
        'states': [{'id': 'c', 'name': '', 'parent': -1, 'initial': [1]}, {'id': 'w', 'name': 'Work', 'parent': 0, 'initial': [2]},
            {'id': 'a', 'name': 'A', 'parent': 1}, {'id': 'b', 'name': 'B', 'parent': 1},
            {'id': 'h', 'name': 'H', 'parent': 1, 'kind': 'history', 'initial': [2]},
            {'id': 'o', 'name': 'Out', 'parent': 0}, {'id': 'p', 'name': 'Phone', 'parent': 0}],
        'transitions': [{'id': '1', 'from': 2, 'to': [3], 'on': ['next']}, {'id': '2', 'from': 3, 'to': [2], 'on': ['next']},
            {'id': '3', 'from': 1, 'to': [5], 'on': ['go']}, {'id': '4', 'from': 5, 'to': [4], 'on': ['back']},
            {'id': '5', 'from': 1, 'to': [6], 'on': ['call'], 'push': true}, {'id': '6', 'from': 6, 'on': ['back'], 'pop': true}]}";

    private static void Main()
    {
        var host = new Host().Query("distance", given => 20.0);
        foreach (string command in new[] { "wander", "approach", "retreat", "strike", "anim", "despawn" })
        {
            host.Command(command, given => {});
        }
        Chart chart = Chart.Load(File.ReadAllText("enemy.json"));
        Machine[] enemies = { new Machine(chart, host), Observed(new Machine(chart, host)) };
        var npc = new Machine(Chart.Load(File.ReadAllText("npc.json")));
        Machine clerk = Observed(new Machine(Chart.Load(Clerk.Replace('\'', '"'))));
        string[] events = File.ReadAllLines("events.txt");
        string[] errands = { "next", "go", "back", "call", "back" };
        var hit = new Values { { "damage", 1 } };
        npc.Start();
        clerk.Start();
        Measure("Send", round =>
        {
            npc.Send(events[round * 7 % 11 % events.Length]);
            clerk.Send(errands[round % errands.Length]);
        });
        Measure("Can", round =>
        {
            npc.Can(events[round % events.Length]);
            clerk.Can(errands[round % errands.Length]);
            clerk.Send(errands[round % errands.Length]);
        });
        Measure("a life", round => Live(enemies[round % 2], hit));
        Measure("a string", round => GC.KeepAlive(round.ToString()));
    }

    private static Machine Observed(Machine machine)
    {
        machine.OnLeave("*", change => true);
        machine.OnChange("*", "*", change => {});
        machine.OnEnter("*", change => {});
        machine.Subscribe(heard => {});
        machine.Record(100);
        return machine;
    }

    private static void Live(Machine enemy, Values hit)
    {
        enemy.Reset();
        enemy.Start();
        for (int frame = 0; enemy.Status == Status.Running; ++frame)
        {
            enemy.Advance(16 + frame % 2);
            hit["damage"] = 1 + frame % 3;
            if (frame % 100 == 99 && enemy.Can("hit", hit))
            {
                enemy.Send("hit", hit);
            }
        }
    }

    private static void Measure(string name, Action<int> call)
    {
        long allocated = 0;
        for (int round = 0; round < 400; ++round)
        {
            allocated = round == 200 ? GC.GetAllocatedBytesForCurrentThread() : allocated;
            call(round);
        }
        allocated = GC.GetAllocatedBytesForCurrentThread() - allocated;
        Console.WriteLine(name + ": " + (allocated == 0 ? "nothing" : "something"));
    }
}
