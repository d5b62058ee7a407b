using System;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Statewick;
using Names = The2ndTryChart.Host;

public sealed class Hostile : The2ndTryChart.IHost
{
    public int Class(int first, int second) => first - second;
    public string New(string text) => text;
    public double Grosse(double size) => size * 2;
    public string Function(string agent) => agent;
    public bool Delete(bool flag) => !flag;
    public void End(string text) => Console.WriteLine(text);
    public void End_2() => Console.WriteLine("over");

    public Names Enum(Names given) => given == Names.Pi ? The2ndTryChart.Enums.HostNamed("idle") : given;

    public Task<bool> Await(Names given, CancellationToken cancel)
    {
        Console.WriteLine(The2ndTryChart.Enums.NameOf(given));
        return Task.FromResult(true);
    }

    public static void Main()
    {
        var fields = typeof(The2ndTryChart).GetNestedTypes().SelectMany(group => group.GetFields());
        foreach (object constant in fields.Where(field => field.IsLiteral).Select(field => field.GetValue(null)))
        {
            string text = constant as string ?? The2ndTryChart.Enums.NameOf((Names)constant);
            byte[] bytes = Encoding.UTF8.GetBytes(text);
            Console.WriteLine(string.Concat(bytes.Select(each => each.ToString("x2"))));
        }
        new Machine(Chart.Load(File.ReadAllText("hostile.json")), The2ndTryChart.Bind(new Hostile())).Start();
    }
}
