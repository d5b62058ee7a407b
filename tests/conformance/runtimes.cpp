#include "tests/conformance/runtimes.h"

#include "core/base/json_parser.h"
#include "core/base/text.h"
#include "core/check/machine_file.h"
#include "core/runtime/definition/engine_json.h"
#include "tests/conformance/cpp_adapter.h"
#include "tests/support/charts.h"
#include "tests/support/godot.h"

#include <fmt/format.h>

#include <map>

namespace statewick::test {
namespace {

struct Toolchain {
    QStringList programs;
    QString adapter;
    QString sample;
};

const std::map<QString, Toolchain> toolchains{
    {"cpp", {}},
    {"node", {{"node"}, "adapter.mjs", {}}},
    {"lua", {{"lua5.4"}, "adapter.lua", {}}},
    {"lua51", {{"lua5.1"}, "adapter.lua", {}}},
    {"luajit", {{"luajit"}, "adapter.lua", {}}},
    {"mono", {{"mono", "mcs"}, "Adapter.cs", "csharp/sample/Game.cs"}},
    {"dotnet", {{"dotnet"}, "Adapter.cs", "csharp/sample/Game.cs"}},
    {"godot", {{"godot"}, "adapter.gd", {}}}};

QString inCheckout(const QString& path) {
    return QString::fromStdString(sourcePath(path.toStdString()));
}

/// `packaging/quickstart tools` leaves .NET in the checkout.
QString findInterpreter(const QString& program) {
    const QString own = QStandardPaths::findExecutable(program, {inCheckout("build-tools/lib/dotnet")});
    return program == "godot" ? findGodot() : own.isEmpty() ? QStandardPaths::findExecutable(program) : own;
}

/// Anything on standard error is a failure.
Result<std::string> outputOf(const Finished& finished) {
    if (finished.status != 0 || !finished.err.empty()) {
        return Error{fmt::format("exit status {}: {:.3000}", finished.status, finished.err + finished.out)};
    }
    return finished.out;
}

} // namespace

const QStringList RuntimeUnderTest::names{"cpp", "node", "lua", "lua51", "luajit", "mono", "dotnet", "godot"};

QStringList RuntimeUnderTest::missingPrograms() const {
    QStringList missing = toolchains.at(m_name).programs;
    missing.removeIf([](const QString& program) { return !findInterpreter(program).isEmpty(); });
    return missing;
}

Result<std::vector<Json::Array>> RuntimeUnderTest::play(const std::vector<Trial>& trials) {
    std::vector<Json::Array> played;
    if (m_name == "cpp") {
        std::ranges::transform(trials, std::back_inserter(played), playInCpp);
        return played;
    }
    std::string input;
    std::map<std::string, std::string> exportPaths;
    for (const Trial& trial : trials) {
        std::string& path = exportPaths[trial.exportText];
        if (path.empty()) {
            path = fmt::format("exports/{}.json", exportPaths.size());
            m_shell.write(path, trial.exportText);
        }
        Json json = trial.declarations;
        json.add("export", path);
        json.add("calls", trial.calls);
        writeJson(input, json);
        input += '\n';
    }
    m_shell.write("trials.txt", input);
    const Result<std::string> printed =
        run("tests/conformance/adapters/" + toolchains.at(m_name).adapter, {"trials.txt", "lines.txt"});
    if (!printed || !printed->empty()) {
        return printed ? Error{printed->substr(0, 3000)} : printed.error();
    }
    for (const std::string& line : split(m_shell.read("lines.txt"), '\n')) {
        if (const Result<ParsedJson> lines = parseJson(line)) {
            played.push_back(lines->root.items());
        }
    }
    if (played.size() != trials.size()) {
        return Error{fmt::format("the adapter answered {} of {} trials", played.size(), trials.size())};
    }
    return played;
}

Result<std::string> RuntimeUnderTest::runSample() {
    for (const std::string name : {"quest-giver", "chop-wood"}) {
        const auto file = loadMachineFile(sourcePath("resources/examples/" + name + ".fsm.json"));
        m_shell.write(name + ".json", writeEngineJson(*file->definition));
    }
    return run("core/ports/" + toolchains.at(m_name).sample, {});
}

Result<std::string> RuntimeUnderTest::run(const QString& source, const QStringList& arguments) {
    const QString program = toolchains.at(m_name).programs.front();
    if (m_name == "mono") {
        const QString runtime = "-recurse:" + inCheckout("core/ports/csharp/Statewick/*.cs");
        const Result<std::string> built =
            outputOf(m_shell.runProgram("mcs", {"-out:program.exe", runtime, inCheckout(source)}));
        return built ? outputOf(m_shell.runProgram(program, QStringList{"program.exe"} + arguments)) : built;
    }
    if (m_name == "dotnet") {
        const Result<std::string> built =
            outputOf(m_shell.runProgram(inCheckout("tests/conformance/adapters/build-dotnet"),
                                        {findInterpreter(program), inCheckout(source)}));
        return built ? outputOf(m_shell.runProgram(findInterpreter(program),
                                                   QStringList{"program.dll"} + arguments))
                     : built;
    }
    if (m_name == "godot") {
        m_shell.copyFolder("core/ports/godot/addons", "addons");
        return outputOf(runGodot(m_shell, QStringList{"--script", inCheckout(source), "--"} + arguments));
    }
    m_shell.variables["LUA_PATH"] = inCheckout("core/ports/lua/?.lua");
    return outputOf(m_shell.runProgram(program, QStringList{inCheckout(source)} + arguments));
}

} // namespace statewick::test
