#include "tests/conformance/runtimes.h"

#include "core/check/machine_file.h"
#include "core/runtime/engine_json.h"
#include "core/runtime/json_parser.h"
#include "core/runtime/text.h"
#include "tests/conformance/cpp_adapter.h"
#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"

#include <QProcess>
#include <QStandardPaths>

#include <fmt/core.h>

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
    {"node", {{"node"}, "adapter.mjs", "js/sample/game.mjs"}},
    {"lua", {{"lua5.4"}, "adapter.lua", "lua/sample/game.lua"}},
    {"luajit", {{"luajit"}, "adapter.lua", "lua/sample/game.lua"}},
    {"mono", {{"mono", "mcs"}, "Adapter.cs", "csharp/sample/Game.cs"}},
    {"godot", {{"godot3-server"}, "adapter.gd", "godot/sample/game.gd"}}};

QString inCheckout(const QString& path) {
    return QString::fromStdString(sourcePath(path.toStdString()));
}

/// Godot greets before it runs a script.
std::string withoutBanner(const std::string& output) {
    const std::size_t start = output.starts_with("Godot Engine") ? output.find('\n') : 0;
    return output.substr(std::min(output.find_first_not_of(" \n", start), output.size()));
}

} // namespace

const QStringList RuntimeUnderTest::names{"cpp", "node", "lua", "luajit", "mono", "godot"};

QStringList RuntimeUnderTest::missingPrograms() const {
    QStringList missing = toolchains.at(m_name).programs;
    missing.removeIf(
        [](const QString& program) { return !QStandardPaths::findExecutable(program).isEmpty(); });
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
            path =
                writeScratch(m_scratch, fmt::format("exports/{}.json", exportPaths.size()), trial.exportText);
        }
        Json json = trial.declarations;
        json.add("export", path);
        json.add("calls", trial.calls);
        writeJson(input, json);
        input += '\n';
    }
    const QString outputPath = m_scratch.filePath("lines.txt");
    const Result<std::string> printed =
        run("tests/conformance/adapters/" + toolchains.at(m_name).adapter,
            {QString::fromStdString(writeScratch(m_scratch, "trials.txt", input)), outputPath});
    if (!printed || !printed->empty()) {
        return printed ? Error{printed->substr(0, 3000)} : printed.error();
    }
    for (const std::string& line : split(bytesOf(outputPath.toStdString()), '\n')) {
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
    provideExport("resources/examples", "quest-giver");
    provideExport("resources/examples", "chop-wood");
    return run("resources/runtimes/" + toolchains.at(m_name).sample, {});
}

void RuntimeUnderTest::provideExport(const std::string& folder, const std::string& name) {
    const auto file = loadMachineFile(sourcePath(fmt::format("{}/{}.fsm.json", folder, name)));
    writeScratch(m_scratch, name + ".json", writeEngineJson(*file->definition));
}

Result<std::string> RuntimeUnderTest::run(const QString& source, const QStringList& arguments) {
    const QString program = toolchains.at(m_name).programs.front();
    if (m_name == "mono") {
        const QString runtime = "-recurse:" + inCheckout("resources/runtimes/csharp/Statewick/*.cs");
        const Result<std::string> built =
            runProcess("mcs", {"-out:program.exe", runtime, inCheckout(source)});
        return built ? runProcess(program, QStringList{"program.exe"} + arguments) : built;
    }
    const QStringList options = m_name == "godot" ? QStringList{"--script"} : QStringList();
    return runProcess(program, options + QStringList{inCheckout(source)} + arguments);
}

Result<std::string> RuntimeUnderTest::runProcess(const QString& program, const QStringList& arguments) const {
    constexpr int patience = 500'000;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("LUA_PATH", inCheckout("resources/runtimes/lua/?.lua"));
    // Godot complains of the locale C.
    environment.insert("LANG", "en_US.UTF-8");
    for (const char* folder : {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"}) {
        environment.insert(folder, m_scratch.path());
    }
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(m_scratch.path());
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(program, arguments);
    const bool succeeded = process.waitForFinished(patience) &&
                           process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
    const std::string output = withoutBanner(process.readAll().toStdString());
    if (!succeeded) {
        return Error{fmt::format("{} failed: {:.3000}", program.toStdString(), output)};
    }
    return output;
}

} // namespace statewick::test
