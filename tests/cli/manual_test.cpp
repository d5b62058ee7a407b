#include "tests/cli/markdown_page.h"
#include "tests/support/charts.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QRegularExpression>

#include <filesystem>

using namespace statewick;
using namespace statewick::test;

namespace {

QStringList interpretersIn(const QString& script) {
    return capturesOf(R"((?:^|\s)(node|luajit|lua5\.4|mcs|mono)\s)", script);
}

/// A folder that passes for a built checkout, and also has the examples and the manual's own files at its
/// top.
class ReadersFolder {
public:
    ReadersFolder() {
        namespace fs = std::filesystem;
        const fs::path top = m_shell.path("top").toStdString();
        fs::create_directories(top / "tests");
        fs::create_directories(top / "build");
        fs::create_directory_symlink(QCoreApplication::applicationDirPath().toStdString(), top / "build/bin");
        fs::copy(sourcePath("resources"), top / "resources", fs::copy_options::recursive);
        fs::copy(sourcePath("tests/fixtures"), top / "tests/fixtures", fs::copy_options::recursive);
        fs::copy(sourcePath("resources/examples"), top);
        fs::copy(sourcePath("resources/manual/watchdog"), top);
    }

    Finished runScript(const QString& script) const {
        return m_shell.runProgram(
            "bash", {"-e", "-o", "pipefail", "-c", "cd top; PATH=$PWD/build/bin:$PATH\n" + script});
    }

    void write(const std::string& name, const std::string& bytes) const {
        m_shell.write("top/" + name, bytes);
    }

private:
    /// One level up, since a command may name `../my-game`.
    Shell m_shell;
};

} // namespace

/// Runs what the README and the manual show.
class ManualTest : public QObject {
    Q_OBJECT

    const QDir m_manual{QString::fromStdString(sourcePath("resources/manual"))};
    std::vector<MarkdownPage> m_pages;

    void addBlocks(const std::function<bool(const CodeBlock&)>& isWanted) const {
        QTest::addColumn<QString>("text");
        int count = 0;
        for (const MarkdownPage& page : m_pages) {
            for (const CodeBlock& block : page.blocks) {
                if (isWanted(block)) {
                    QTest::newRow(qPrintable(block.where)) << block.text;
                    ++count;
                }
            }
        }
        QVERIFY(count > 0);
    }

private slots:
#ifndef Q_OS_UNIX
    void init() {
        QSKIP("the manual's commands are played in a POSIX shell");
    }
#endif

    void initTestCase() {
        m_pages.push_back(readMarkdown(QString::fromStdString(sourcePath("README.md"))));
        for (const QFileInfo& file : m_manual.entryInfoList({"*.md"})) {
            m_pages.push_back(readMarkdown(file.filePath()));
        }
    }

    void everyLinkLeadsSomewhere() {
        // The rest of the checkout is not installed with the manual.
        const QRegularExpression installed("/resources/(manual|schemas|examples|runtimes)/");
        std::vector<std::string> broken;
        for (const MarkdownPage& page : m_pages) {
            for (const QString& link : linksOf(page).filter(QRegularExpression("^(?!https?:)"))) {
                const QString file = link.section('#', 0, 0);
                const QString anchor = link.section('#', 1);
                const QString target =
                    QDir::cleanPath(file.isEmpty() ? page.path : QFileInfo(page.path).dir().filePath(file));
                const bool isThere =
                    QFile::exists(target) && (target.contains(installed) || !page.path.contains(installed));
                if (!isThere || (!anchor.isEmpty() && !anchorsOf(readMarkdown(target)).contains(anchor))) {
                    broken.push_back(
                        QString("%1: %2").arg(QFileInfo(page.path).fileName(), link).toStdString());
                }
            }
        }
        QCOMPARE(broken, std::vector<std::string>());
    }

    void theContentsListEveryPage() {
        const QStringList listed = linksOf(readMarkdown(m_manual.filePath("contents.md")));
        QStringList missing = m_manual.entryList({"*.md"});
        missing.removeIf([&](const QString& name) { return name == "contents.md" || listed.contains(name); });
        QCOMPARE(missing.join(' '), "");
    }

    void everyCommandAndFlagIsDescribed() {
        QString everything;
        for (const MarkdownPage& page : m_pages) {
            everything += QString::fromStdString(bytesOf(page.path.toStdString()));
        }
        const Shell shell;
        const QString help = QString::fromStdString(shell.run("--help").out);
        const QStringList commands = capturesOf(R"(^  (\w+)  )", help);
        QVERIFY(commands.contains("check"));
        QStringList missing;
        for (const QString& command : commands) {
            const QString itsHelp = QString::fromStdString(shell.run(command + " --help").out);
            missing += capturesOf(R"((--[\w-]+))", itsHelp) << '`' + command;
        }
        missing.removeIf([&](const QString& word) { return word == "--help" || everything.contains(word); });
        QCOMPARE(missing.join(' '), "");
    }

    void chartsAndWorldsHaveNoErrors_data() {
        addBlocks([](const CodeBlock& block) {
            return block.language == "json" &&
                   block.text.contains(QRegularExpression(R"(^\{\s*.statewick(World|Balance)?.:)"));
        });
    }

    void chartsAndWorldsHaveNoErrors() {
        QFETCH(QString, text);
        const ReadersFolder folder;
        const QString name = text.contains("statewickWorld")     ? "shown.world.json"
                             : text.contains("statewickBalance") ? "shown.balance.json"
                                                                 : "shown.fsm.json";
        folder.write(name.toStdString(), text.toStdString());
        const Finished finished = folder.runScript("statewick-cli check " + name);
        QVERIFY2(finished.status == 0, finished.err.c_str());
    }

    void scenariosPass_data() {
        addBlocks([](const CodeBlock& block) {
            return !capturesOf(R"(^((chart|world) \S+\.json)$)", block.text).isEmpty();
        });
    }

    void scenariosPass() {
        QFETCH(QString, text);
        const ReadersFolder folder;
        // The command line's page plays the chart that the language's page shows.
        const auto language =
            std::ranges::find(m_pages, m_manual.filePath("language.md"), &MarkdownPage::path);
        folder.write("guard.fsm.json", language->blocks.front().text.toStdString());
        folder.write("shown.scenario", text.toStdString());
        const Finished finished = folder.runScript("statewick-cli test shown.scenario");
        QVERIFY2(finished.status == 0, (finished.out + finished.err).c_str());
    }

    void theFirstGameIsShownAsItIsRun() {
        VERIFY_CONTAINS(bytesOf(sourcePath("resources/manual/first-npc.md")),
                        bytesOf(sourcePath("resources/manual/watchdog/game.lua")));
    }

    void commandsSucceed_data() {
        // Left out are those that build the project, wait for a game, or have a PLACEHOLDER for an argument.
        const QRegularExpression unfit(
            R"(\b(cmake|apt-get|quickstart)\b|statewick-cli (listen|\w+ [A-Z]{3}))");
        addBlocks([&](const CodeBlock& block) {
            return block.language == "sh" && block.text.contains("statewick-cli") &&
                   !block.text.contains(unfit);
        });
    }

    void commandsSucceed() {
        QFETCH(QString, text);
        for (const QString& program : interpretersIn(text)) {
            NEEDS_PROGRAM(program)
        }
        if (text.contains("bin/statewick ") &&
            !QFile::exists(QCoreApplication::applicationDirPath() + "/statewick")) {
            QSKIP("The editor is not built");
        }
        const Finished finished = ReadersFolder().runScript(text);
        QVERIFY2(finished.status == 0, (finished.out + finished.err).c_str());
    }

    void commandsPrintWhatIsShown_data() {
        addBlocks([](const CodeBlock& block) { return block.text.startsWith("$ "); });
    }

    void commandsPrintWhatIsShown() {
        QFETCH(QString, text);
        for (const QString& program : interpretersIn(text)) {
            NEEDS_PROGRAM(program)
        }
        const ReadersFolder folder;
        for (const QString& exchange : ('\n' + text).split("\n$ ", Qt::SkipEmptyParts)) {
            const Finished finished = folder.runScript(exchange.section('\n', 0, 0) + " 2>&1");
            VERIFY_CONTAINS(finished.out, exchange.section('\n', 1).trimmed().toStdString());
        }
    }
};

STATEWICK_SUITE(ManualTest)
#include "manual_test.moc"
