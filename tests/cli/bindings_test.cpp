#include "core/base/json_parser.h"
#include "core/base/text.h"
#include "tests/support/charts.h"
#include "tests/support/godot.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

#include <random>
#include <set>

using namespace statewick;
using namespace statewick::test;

namespace {

/// Words that mean something to some language, text that could end a literal or a comment, and namesakes.
std::set<std::string> hostileNames() {
    std::set<std::string> names;
    for (const std::string& name :
         split(withQuotes(
                   "end|class|2nd try|a`b|Größe|Grosse|idle|Idle|IDLE|idle 2|idle_2|日本語|😀|]]|--[[|a\\b|"
                   "a\\|?\?(|?\?\?|${x}|{}|{0}|%s|States|Events|ToString|Equals|__proto__|constructor|NULL|"
                   "EOF|errno|NaN|PI|Node|self|a\tb|a\nb|a\rb|\x7f|\x01"
                   "1|a\u2028b|a\u0085b|\\u0041|-|_|#|'|Host|METHODS"),
               '|')) {
        names.insert(name);
    }
    names.insert(std::string(600, 'x'));
    names.insert(std::string(601, 'x'));
    const std::vector<std::string> pieces = split(withQuotes("a|A|2|_|-|`|\\|é|?|end|]|{|中|x y"), '|');
    std::mt19937 random(7);
    while (names.size() < 200) {
        std::string name;
        for (unsigned length = 1 + random() % 4; length > 0; --length) {
            name += pieces[random() % pieces.size()];
        }
        names.insert(name);
    }
    return names;
}

const std::vector<std::string> hostileVariables{"local", "Local", "LOCAL", "größe", "_", "variables"};

/// Its start calls each host function, and prints three lines if the answers are right.
std::string hostileChart() {
    Json chart =
        parseJson(
            withQuotes("{`statewick`: 2, `name`: `2nd \\`try\\`\\n`, `host`: ["
                       "{`name`: `await`, `task`: true, `params`: [{`name`: `task`, `type`: `Host`}]},"
                       "{`name`: `enum`, `returns`: `Host`, `params`: [{`name`: `given`, `type`: `Host`}]},"
                       "{`name`: `class`, `returns`: `int`, `params`: [{`name`: `end`, `type`: `int`},"
                       "{`name`: `End`, `type`: `int`}]},"
                       "{`name`: `new`, `returns`: `string`, `params`: [{`name`: `string`, `type`: "
                       "`string`}]},"
                       "{`name`: `Größe`, `returns`: `float`, `params`: [{`name`: `double`, `type`: "
                       "`float`}]},"
                       "{`name`: `function`, `returns`: `agent`, `params`: [{`name`: `this`, `type`: "
                       "`agent`}]},"
                       "{`name`: `delete`, `returns`: `bool`, `params`: [{`name`: `nil`, `type`: "
                       "`bool`}]},"
                       "{`name`: `end`, `params`: [{`name`: `var`, `type`: `string`}]}, {`name`: `End`}]}"))
            ->root;
    const char* entry = "if class(5, 3) == 2 && Größe(1.5) == 3.0 && function(self) == self && "
                        "function(nobody) == nobody && delete(false) { end(new('fine')); End() }";
    Json states;
    Json events;
    Json variables;
    Json values;
    for (const std::string& name : hostileNames()) {
        states.append(Json::Object{{"name", name}, {"entry", entry}, {"task", "await(enum(Host.PI))"}});
        values.append(name);
        const Json param = Json::Object{{"name", "class"}, {"type", "int"}};
        events.append(Json::Object{{"name", name}, {"params", Json::Array{param}}});
    }
    for (const std::string& name : hostileVariables) {
        variables.append(Json::Object{{"name", name}, {"value", 0}});
    }
    chart.add("enums", Json::Array{Json::Object{{"name", "Host"}, {"values", values}}});
    chart.add("states", states);
    chart.add("events", events);
    chart.add("variables", variables);
    return toText(chart);
}

} // namespace

/// Each game runs in the folder that `export --runtime` has written, with nothing else from the checkout.
class BindingsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Shell> m_shell;

    void exportWith(const QString& runtime, const std::string& game) {
        const Finished exported = m_shell->run("export hostile.fsm.json -o . --runtime " + runtime);
        // Hundreds of warnings come before an error.
        QVERIFY2(exported.status == 0, QByteArray::fromStdString(exported.err).right(400));
        m_shell->copy("tests/games/" + game, game);
    }

    void verifyRuns(const QString& program, const QStringList& arguments) {
        const Finished finished = m_shell->runProgram(program, arguments);
        QVERIFY2(finished.status == 0, (finished.out + finished.err).c_str());
    }

    void verifyGame(const QString& program, const QStringList& arguments) {
        verifyPrinted(m_shell->runProgram(program, arguments));
    }

    static void verifyPrinted(const Finished& finished) {
        std::vector<std::string> expected{"fine", "over", "idle"};
        const auto expect = [&expected](const std::string& name) {
            expected.push_back(QByteArray::fromStdString(name).toHex().toStdString());
        };
        // For the states, the events and the enum.
        std::ranges::for_each(hostileNames(), expect);
        std::ranges::for_each(hostileNames(), expect);
        std::ranges::for_each(hostileNames(), expect);
        std::ranges::for_each(hostileVariables, expect);

        QCOMPARE(finished.err, "");
        std::vector<std::string> printed = split(finished.out, '\n');
        std::erase_if(printed, [](const std::string& line) { return trimmed(line).empty(); });
        std::ranges::sort(printed);
        std::ranges::sort(expected);
        QCOMPARE(printed, expected);
    }

    /// C++ cannot list a namespace.
    std::string listOfConstants() const {
        const QRegularExpression pattern("^namespace (\\w+) \\{|^inline constexpr \\S+ (\\w+) =",
                                         QRegularExpression::MultilineOption);
        QString scope;
        QString list;
        auto matches = pattern.globalMatch(QString::fromStdString(m_shell->read("hostile_bindings.h")));
        while (matches.hasNext()) {
            const QRegularExpressionMatch match = matches.next();
            if (match.captured(1).isEmpty()) {
                list += QString("chart::%1::%2,\n").arg(scope, match.captured(2));
            } else {
                scope = match.captured(1);
            }
        }
        return list.toStdString();
    }

private slots:
    void init() {
        m_shell = std::make_unique<Shell>();
        m_shell->write("hostile.fsm.json", hostileChart());
    }

    void cpp() {
#ifdef Q_OS_WIN
        QSKIP("the cross-compiler does not run on Windows");
#endif
        exportWith("cpp", "hostile.cpp");
        m_shell->write("constants.inc", listOfConstants());
        const QString options =
            STATEWICK_CXX_FLAGS " -std=gnu++20 -Wall -Wextra -Werror -I. -o game hostile.cpp";
        verifyRuns(STATEWICK_CXX, options.split(' ', Qt::SkipEmptyParts) << STATEWICK_RUNTIME_LIBRARY);
        verifyGame(m_shell->path("game"), {});
    }

    void csharp() {
        NEEDS_PROGRAM("mcs");
        exportWith("csharp", "Hostile.cs");
        verifyRuns("mcs", {"-warnaserror", "-out:game.exe", "-recurse:*.cs"});
        verifyGame("mono", {"game.exe"});
    }

    void csharpBesideUnityAndAGamesOwnNames() {
        NEEDS_PROGRAM("mcs");
        exportWith("csharp", "UnityNames.cs");
        // A game in the global namespace may declare any name that the runtime declares or uses.
        std::set<std::string> names;
        const QRegularExpression capitalised(R"(\b[A-Z][a-z]\w+)");
        for (const std::string& file : sourceFiles("core/ports/csharp/Statewick", ".cs")) {
            for (auto words = capitalised.globalMatch(QString::fromStdString(bytesOf(file)));
                 words.hasNext();) {
                names.insert(words.next().captured().toStdString());
            }
        }
        std::string classes;
        for (const std::string& name : names) {
            classes += name == "System" || name == "Statewick" ? "" : "class " + name + " {}\n";
        }
        const QStringList options{"-warnaserror", "-target:library", "-out:game.dll", "-recurse:*.cs"};
        verifyRuns("mcs", options);
        m_shell->write("UnityNames.cs", classes);
        verifyRuns("mcs", options);
    }

    void gdscript() {
        NEEDS_GODOT();
        exportWith("godot", "hostile.gd");
        verifyPrinted(runGodot(*m_shell, {"--script", "hostile.gd"}));
    }

    void lua() {
        exportWith("lua", "hostile.lua");
        for (const char* interpreter : {"lua5.4", "luajit"}) {
            NEEDS_PROGRAM(interpreter);
            verifyGame(interpreter, {"hostile.lua"});
        }
    }

    void javascript() {
        NEEDS_PROGRAM("node");
        exportWith("js", "hostile.mjs");
        verifyGame("node", {"hostile.mjs"});
    }

    void typescript() {
        const QString tsc = QString::fromStdString(sourcePath("tests/node_modules/.bin/tsc"));
        NEEDS_PROGRAM(tsc);
        exportWith("js", "hostile.mjs");
        QCOMPARE(m_shell->run("export hostile.fsm.json -o alone.ts --format bindings-ts").status, 0);
        const std::string uses = "export const state: '2nd try' = States.The2ndTry;\n"
                                 "export const params: EventParams['end'] = { class: 1 };\n"
                                 "export const ask = (host: Host): number => host.class(5, 3);\n"
                                 "export const turn = (host: Host): Host_2 => host.enum(Host_2.Pi);\n"
                                 "// @ts-expect-error\n"
                                 "export const noValue = (host: Host) => host.enum('pi');\n"
                                 "// @ts-expect-error\n"
                                 "export const wrong = (host: Host) => host.end(1);\n";
        m_shell->write("first.ts",
                       "import { States, EventParams, Host, Host_2 } from './alone.js';\n" + uses);
        m_shell->write("second.mts",
                       "import { States, EventParams, Host, Host_2 } from './hostile_bindings.mjs';\n" +
                           uses);
        verifyRuns(tsc,
                   {"--strict", "--noEmit", "--lib", "es5", "--module", "node16", "first.ts", "second.mts"});
    }

    void aTableInLuaKeepsEveryName() {
        NEEDS_PROGRAM("lua5.4");
        Json states;
        std::string expected;
        for (const std::string& name : hostileNames()) {
            states.append(Json::Object{{"name", name}, {"data", Json::Object{{name, name}}}});
            expected += name;
        }
        m_shell->write("names", toText(Json::Object{{"statewick", 1}, {"states", states}}));
        QCOMPARE(m_shell->run("export names -o names.lua --format events-lua").status, 0);
        const char* script = "local data, names = dofile('names.lua').data, {} "
                             "for name in pairs(data) do names[#names + 1] = data[name][name] end "
                             "table.sort(names) io.write(table.concat(names))";
        QCOMPARE(m_shell->runProgram("lua5.4", {"-e", script}).out, expected);
    }
};

STATEWICK_SUITE(BindingsTest)
#include "bindings_test.moc"
