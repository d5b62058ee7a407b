using System;
using System.IO;
using System.Linq;
using System.Text;
using Statewick;

public sealed class Hostile : The2ndTryChart.IHost
{
    public int Class(int first, int second) => first - second;
    public string New(string text) => text;
    public double Grosse(double size) => size * 2;
    public string Function(string agent) => agent;
    public bool Delete(bool flag) => !flag;
    public void End(string text) => Console.WriteLine(text);
    public void End_2() => Console.WriteLine("over");

    public static void Main()
    {
        foreach (var constant in typeof(The2ndTryChart).GetNestedTypes().SelectMany(group => group.GetFields()))
        {
            byte[] bytes = Encoding.UTF8.GetBytes((string)constant.GetValue(null));
            Console.WriteLine(string.Concat(bytes.Select(each => each.ToString("x2"))));
        }
        new Machine(Chart.Load(File.ReadAllText("hostile.json")), The2ndTryChart.Bind(new Hostile())).Start();
    }
}
