#include "tests/link/test_game.h"

#include "core/check/machine_file.h"
#include "core/runtime/definition/engine_json.h"
#include "tests/support/charts.h"
#include "tests/support/godot.h"

#include <QCoreApplication>

namespace statewick::test {

std::string enemyExport(const std::string& from, const std::string& to) {
    const Shell folder;
    const std::string chart = bytesOf(sourcePath("tests/link/enemy.fsm.json"));
    folder.write("enemy.fsm.json", from.empty() ? chart : replaced(chart, from, to));
    return writeEngineJson(*loadMachineFile(folder.path("enemy.fsm.json").toStdString())->definition);
}

const QStringList TestGame::names{"cpp", "node", "chromium", "love", "mono", "godot"};

QStringList TestGame::missingPrograms() const {
    const std::map<QString, QStringList> needed{
        {"cpp", {}}, {"chromium", {"node", "chromium"}}, {"mono", {"mono", "mcs"}}};
    QStringList missing = needed.contains(m_name) ? needed.at(m_name) : QStringList(m_name);
    missing.removeIf([](const QString& program) {
        return !(program == "godot" ? findGodot() : QStandardPaths::findExecutable(program)).isEmpty();
    });
    return missing;
}

std::string TestGame::start(int port, const std::string& token) {
    m_program.reset();
    m_shell.variables = {{"STATEWICK_PORT", QString::number(port)},
                         {"STATEWICK_TOKEN", QString::fromStdString(token)}};
    m_shell.write("enemy.json", enemyExport());
    m_shell.copyFolder(m_name == "love" || m_name == "godot" ? "tests/link/games/" + m_name.toStdString()
                                                             : "tests/link/games",
                       ".");
    Finished built{0, {}, {}};
    if (m_name == "cpp") {
        m_program.emplace(m_shell, QCoreApplication::applicationDirPath() + "/linked-enemies", QStringList());
    } else if (m_name == "love") {
        m_shell.copyFolder("core/ports/lua/statewick", "statewick");
        m_shell.copy("core/ports/lua/statewick.lua", "statewick.lua");
        m_program.emplace(m_shell, "love", QStringList{"."});
    } else if (m_name == "mono") {
        const QString runtime =
            QString::fromStdString("-recurse:" + sourcePath("core/ports/csharp/Statewick/*.cs"));
        built = m_shell.runProgram("mcs", {"-out:game.exe", runtime, "Enemies.cs"});
        m_program.emplace(m_shell, "mono", QStringList{"game.exe"});
    } else if (m_name == "godot") {
        m_shell.copyFolder("core/ports/godot/addons", "addons");
        built = importGodotProject(m_shell);
        m_program.emplace(m_shell, findGodot(), QStringList{"--headless", "--no-header"});
    } else {
        m_shell.copyFolder("core/ports/js/statewick", "statewick");
        m_program.emplace(m_shell, "node", QStringList{"in_" + m_name + ".mjs"});
    }
    return built.status == 0 ? built.err : "it was not built: " + built.err + built.out;
}

} // namespace statewick::test
