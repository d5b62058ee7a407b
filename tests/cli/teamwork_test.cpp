#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <QFile>

#include <QDirIterator>

using namespace statewick;
using namespace statewick::test;

/// Folders, renames, and merges by the real git.
class TeamworkTest : public QObject {
    Q_OBJECT

    using Replacements = std::vector<std::pair<std::string, std::string>>;

    const std::string m_guard = withQuotes(
        "{`statewick`: 1, `name`: `Guard`, `id`: `g`, `uses`: [`../senses.fsm.json`], `states`: [\n"
        "{`name`: `Idle`, `id`: `i`},\n{`name`: `Walk`, `id`: `w`},\n{`name`: `Camp`, `id`: `c`, `states`: "
        "[{`name`: `Sit`, `id`: `s`}]}],\n"
        "`transitions`: [\n{`from`: `Idle`, `on`: `go`, `to`: `Walk`, `id`: `1`}]}\n");
    std::optional<Shell> m_shell;

    Finished git(const QString& arguments) const {
        return m_shell->runProgram(
            "git", QStringList{"-c", "user.name=Test", "-c", "user.email=test@example.invalid"} +
                       arguments.split(' '));
    }

    void commitGuard(const Replacements& replacements) const {
        std::string text = m_guard;
        for (const auto& [from, to] : replacements) {
            text = replaced(text, withQuotes(from), withQuotes(to));
        }
        m_shell->write("npcs/guard.fsm.json", text);
        QCOMPARE(m_shell->run("format npcs").status, 0);
        git("add -A");
        QCOMPARE(git("commit -q -m edit").status, 0);
    }

    Finished mergeByGit(const Replacements& ours, const Replacements& theirs) const {
        git("init -q -b main");
        m_shell->run("git-setup");
        commitGuard({});
        git("checkout -q -b theirs");
        commitGuard(theirs);
        git("checkout -q main");
        commitGuard(ours);
        return git("merge --no-edit theirs");
    }

    std::vector<std::string> everything() const {
        std::vector<std::string> texts;
        for (const char* name : {"senses.fsm.json", "npcs/guard.fsm.json", "npcs/guard.scenario"}) {
            texts.push_back(m_shell->read(name));
        }
        QStringList paths;
        for (QDirIterator each(m_shell->path({}), QDir::AllEntries | QDir::Hidden,
                               QDirIterator::Subdirectories);
             each.hasNext();) {
            paths.append(each.next());
        }
        paths.sort();
        texts.push_back(paths.join('\n').toStdString());
        return texts;
    }

private slots:
    void init() {
        m_shell.emplace();
        m_shell->write("statewick.project.json",
                       withQuotes("{`statewickProject`: 1, `exports`: [{`runtime`: `lua`, `to`: `game`}, "
                                  "{`format`: `engine`, `to`: `web/data`}]}"));
        m_shell->write("senses.fsm.json",
                       withQuotes("{`statewick`: 1, `events`: [`go`, `stop`], `states`: []}"));
        m_shell->write("npcs/guard.fsm.json", m_guard);
        m_shell->write("npcs/guard.scenario", "chart guard.fsm.json\nsend go\nexpect in(Walk)\n");
    }

    void aPartIsJudgedThroughItsUsers() {
        m_shell->write("parts/nap.fsm.json",
                       withQuotes("{`statewick`: 1, `states`: [{`name`: `Doze`}], `transitions`: [{`from`: "
                                  "`Doze`, `on`: `stop`, `if`: `!in(Idle)`}]}"));
        m_shell->write("npcs/guard.fsm.json",
                       replaced(m_guard, withQuotes("`id`: `w`"),
                                withQuotes("`id`: `w`, `chart`: `../parts/nap.fsm.json`")));
        m_shell->write(".godot/copy.fsm.json", "not a chart");
        for (const char* paths :
             {".", "parts", "parts/nap.fsm.json senses.fsm.json", "statewick.project.json"}) {
            const Finished checked = m_shell->run(QString("check ") + paths);
            QCOMPARE(checked.status, 0);
            QVERIFY2(checked.out.starts_with("npcs/guard.fsm.json: ") &&
                         std::ranges::count(checked.out, '\n') == 1,
                     checked.out.c_str());
        }
        VERIFY_CONTAINS(m_shell->run("test parts/nap.fsm.json").out, "1 passed");
        QCOMPARE(m_shell->run("verify . --json").json().find("charts")->items().at(0).find("chart")->text(),
                 "npcs/guard.fsm.json");
        QCOMPARE(m_shell->run("strings . -o all.pot").status, 0);
        QCOMPARE(m_shell->run("export .").status, 0);
        QCOMPARE(QDir(m_shell->path("web/data")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 QStringList{"guard.json"});
        QCOMPARE(m_shell->run("format . --check --json").json().find("changed")->items().size(), 3U);
        QFile::remove(m_shell->path("statewick.project.json"));
        QCOMPARE(m_shell->run("check parts/nap.fsm.json").status, 1);
    }

    void aViolationIsNotHiddenByAChartThatIsUnproven() {
        m_shell->copy("tests/bench/verify/counters.fsm.json", "zz.fsm.json");
        QCOMPARE(m_shell->run("verify npcs zz.fsm.json --max-states 50").status, 1);
    }

    void exportCheckWritesNothingAndFindsWhatIsStale() {
        const Finished missing = m_shell->run("export . --check");
        QCOMPARE(missing.status, 1);
        VERIFY_CONTAINS(missing.err,
                        "game/guard.json:1:1: error: this export of npcs/guard.fsm.json is missing");
        QVERIFY(!QFile::exists(m_shell->path("game")));
        QCOMPARE(m_shell->run("export npcs").status, 0);
        m_shell->write(
            "game/guard.json",
            QString::fromStdString(m_shell->read("game/guard.json")).replace("\n", "\r\n").toStdString());
        QCOMPARE(m_shell->run("export . --check").status, 0);
        m_shell->write("senses.fsm.json", replaced(m_shell->read("senses.fsm.json"), "stop", "halt"));
        QCOMPARE(m_shell->run("export senses.fsm.json --check --json")
                     .json()
                     .find("problems")
                     ->items()
                     .back()
                     .find("code")
                     ->text(),
                 "stale");
        QCOMPARE(m_shell->run("export .").status, 0);
        m_shell->write("game/statewick.lua", "-- an older runtime");
        VERIFY_CONTAINS(m_shell->run("export . --check").err, "the runtime in this folder");
    }

    void twoChartsMayNotShareAFile() {
        m_shell->write("bosses/Guard.fsm.json", m_guard);
        const Finished finished = m_shell->run("export .");
        QCOMPARE(finished.status, 2);
        VERIFY_CONTAINS(finished.err,
                        "bosses/Guard.fsm.json and npcs/guard.fsm.json would both be exported to this file");
        QVERIFY(!QFile::exists(m_shell->path("game")));
    }

    void aMistakeInTheProjectFileIsAnError() {
        m_shell->write("statewick.project.json", withQuotes("{`statewickProject`: 1,\n`export`: []}"));
        for (const char* command : {"check .", "export . --check"}) {
            const Finished finished = m_shell->run(command);
            QCOMPARE(finished.status, 2);
            VERIFY_CONTAINS(finished.err, "statewick.project.json:2:11: error: the key 'export' is unknown");
        }
        m_shell->copy("tests/fixtures/frozen/format-1.project.json", "statewick.project.json");
        QCOMPARE(m_shell->run("export .").status, 0);
        QVERIFY(QFile::exists(m_shell->path("game/guard.json")) &&
                QFile::exists(m_shell->path("data/guard.json")));
    }

    void aRenameChangesAllFilesOrNone() {
        const std::vector<std::string> before = everything();
        VERIFY_CONTAINS(m_shell->run("rename senses.fsm.json go march --dry-run").out,
                        "npcs/guard.scenario:2: send go → send march\n");
        QCOMPARE(everything(), before);

        QFile::setPermissions(m_shell->path("npcs/guard.scenario"), QFile::ReadOwner);
        const Finished readOnly = m_shell->run("rename senses.fsm.json go march");
        QCOMPARE(readOnly.status, 2);
        VERIFY_CONTAINS(readOnly.err,
                        "npcs/guard.scenario:1:1: error: the file is read-only, so nothing was changed");
        QCOMPARE(everything(), before);

        QFile::setPermissions(m_shell->path("npcs/guard.scenario"), QFile::ReadOwner | QFile::WriteOwner);
        m_shell->write("npcs/guard.scenario", before[2] + std::string(9000, '#'));
#ifndef Q_OS_UNIX
        QSKIP("a full disk is played by a limit of POSIX");
#endif
        const std::vector<std::string> longer = everything();
        m_shell->fileSizeLimit = 4096;
        VERIFY_CONTAINS(m_shell->run("rename senses.fsm.json go march").err,
                        "npcs/guard.scenario:1:1: error: cannot write the file, so nothing was changed");
        m_shell->fileSizeLimit = 0;
        QCOMPARE(everything(), longer);

        QCOMPARE(
            m_shell->run("rename senses.fsm.json go march --json").json().find("changed")->items().size(),
            3U);
        QCOMPARE(m_shell->run("rename npcs/guard.fsm.json Camp/Sit Camp/Squat").status, 0);
        QCOMPARE(m_shell->run("test .").status, 0);
    }

    void diffExitsByWhatItFinds() {
        const auto diff = [this](const std::string& from, const std::string& to, const QString& flags) {
            m_shell->write("npcs/new.fsm.json", replaced(m_guard, withQuotes(from), withQuotes(to)));
            return m_shell->run("diff npcs/guard.fsm.json npcs/new.fsm.json" + flags);
        };
        QCOMPARE(diff("`id`: `i`", "`id`: `i`, `note`: `Bored`", "").status, 0);
        QCOMPARE(diff("`Sit`", "`Squat`", "").status, 1);
        QCOMPARE(diff("`Sit`", "`Squat`", " --behaviour").status, 0);
        QCOMPARE(diff("`Sit`", "`Squat`", " --saves").status, 0);
        QCOMPARE(diff("`id`: `w`", "`id`: `x`", " --saves --json").status, 1);
        QCOMPARE(diff("`to`: `Walk`", "`to`: `Nowhere`", " --behaviour").status, 2);
        QCOMPARE(diff("`to`: `Walk`", "`to`: `Sit`", " --behaviour --max-seconds 0.2").status, 3);
        const Finished different = diff("`on`: `go`", "`on`: `stop`", " --behaviour --json");
        QCOMPARE(different.status, 1);
        QCOMPARE(m_shell->run("run npcs/guard.fsm.json", different.json().find("scenario")->text()).status,
                 0);
        QCOMPARE(m_shell->run("run npcs/new.fsm.json", different.json().find("scenario")->text()).status, 1);
    }

    void gitMerges_data() {
        QTest::addColumn<Replacements>("ours");
        QTest::addColumn<Replacements>("theirs");
        QTest::addColumn<QStringList>("wanted");
        const auto state = [](const std::string& json) {
            return std::pair<std::string, std::string>("`id`: `s`}]}", "`id`: `s`}]}, " + json);
        };
        const auto edge = [](const std::string& json) {
            return std::pair<std::string, std::string>("`id`: `1`}", "`id`: `1`}, " + json);
        };
        const Replacements renamed{{"`name`: `Walk`", "`name`: `Stroll`"},
                                   {"`to`: `Walk`", "`to`: `Stroll`"}};
        const Replacements connected{edge("{`from`: `Sit`, `on`: `go`, `to`: `Walk`, `id`: `2`}")};
        QTest::newRow("both add a state")
            << Replacements{state("{`name`: `Eat`, `id`: `e`}")}
            << Replacements{state("{`name`: `Drink`, `id`: `d`}")} << QStringList{"Eat", "Drink"};
        QTest::newRow("both add a transition")
            << connected << Replacements{edge("{`from`: `Walk`, `on`: `stop`, `to`: `Idle`, `id`: `3`}")}
            << QStringList{"`id`: `2`", "`id`: `3`"};
        QTest::newRow("a rename and an edge")
            << renamed << connected << QStringList{"`from`: `Camp/Sit`, `on`: `go`, `to`: `Stroll`"};
        QTest::newRow("and a new state of the old name")
            << connected << Replacements{renamed[0], renamed[1], state("{`name`: `Walk`, `id`: `n`}")}
            << QStringList{"`from`: `Camp/Sit`, `on`: `go`, `to`: `Stroll`", "`name`: `Walk`, `id`: `n`"};
    }

    void gitMerges() {
        NEEDS_PROGRAM("git")
        QFETCH(Replacements, ours);
        QFETCH(Replacements, theirs);
        QFETCH(QStringList, wanted);
        const Finished merged = mergeByGit(ours, theirs);
        QVERIFY2(merged.status == 0, merged.err.c_str());
        for (const QString& part : wanted) {
            VERIFY_CONTAINS(m_shell->read("npcs/guard.fsm.json"), withQuotes(part.toStdString()));
        }
        QCOMPARE(m_shell->run("check .").status, 0);
        QCOMPARE(m_shell->run("format npcs --check").status, 0);
        QCOMPARE(git("status --porcelain").out, "");
    }

    void aMoveIntoADeletedParentIsAConflictThatLosesNothing() {
        NEEDS_PROGRAM("git")
        const Finished merged = mergeByGit(
            {{"{`name`: `Walk`, `id`: `w`},", ""}, {"`id`: `s`}", "`id`: `s`}, {`name`: `Walk`, `id`: `w`}"}},
            {{",\n{`name`: `Camp`, `id`: `c`, `states`: [{`name`: `Sit`, `id`: `s`}]}", ""}});
        QCOMPARE(merged.status, 1);
        VERIFY_CONTAINS(merged.err, "npcs/guard.fsm.json:1:1: error: One side deleted the state Camp, which "
                                    "the other needs for the state Walk");
        VERIFY_CONTAINS(m_shell->run("export .").err, "merge conflict");
        QVERIFY(!QFile::exists(m_shell->path("game")));
        const auto sideOf = [this](const char* script) {
            return m_shell->runProgram("sed", {script, "npcs/guard.fsm.json"}).out;
        };
        QCOMPARE(sideOf("/^<<<<<<</d; /^|||||||/,/^>>>>>>>/d"), git("show main:npcs/guard.fsm.json").out);
        QCOMPARE(sideOf("/^<<<<<<</,/^=======/d; /^>>>>>>>/d"), git("show theirs:npcs/guard.fsm.json").out);
    }

    void gitSetupSaysWhatItChangedAndGitDiffUsesWords() {
        NEEDS_PROGRAM("git")
        m_shell->variables["GIT_CEILING_DIRECTORIES"] =
            QFileInfo(m_shell->path("x")).path().section('/', 0, -2);
        QCOMPARE(m_shell->run("git-setup").status, 2);
        git("init -q");
        m_shell->write(".gitattributes", "*.png binary");
        QCOMPARE(m_shell->run("git-setup --json").json().find("changed")->items().size(), 3U);
        QCOMPARE(m_shell->run("git-setup").out, "git is set up already; nothing was changed\n");
        QCOMPARE(m_shell->read(".gitattributes"),
                 "*.png binary\n*.fsm.json merge=statewick diff=statewick\n");
        commitGuard({});
        VERIFY_CONTAINS(git("show --ext-diff").out, "Added the state Idle");
        m_shell->run("rename npcs/guard.fsm.json Sit Squat");
        QCOMPARE(git("diff").out, "npcs/guard.fsm.json\nRenamed the state Camp/Sit to Squat\n");
        m_shell->write("npcs/guard.fsm.json", "half a chart\n");
        VERIFY_CONTAINS(git("diff").out, "+half a chart");
    }

    void whatCannotBeMergedByIdIsLeftToGit() {
        NEEDS_PROGRAM("git")
        QCOMPARE(mergeByGit({{"`Sit`", "`Squat`"}}, {{"`Guard`", "`Watchman`"}}).status, 0);
        git("checkout -q theirs");
        m_shell->write("npcs/guard.fsm.json", "// A remark\n" + m_shell->read("npcs/guard.fsm.json"));
        git("commit -qam remark");
        git("checkout -q main");
        QCOMPARE(git("merge --no-edit theirs").status, 0);
        VERIFY_CONTAINS(m_shell->read("npcs/guard.fsm.json"), "// A remark");
        VERIFY_CONTAINS(m_shell->read("npcs/guard.fsm.json"), "Squat");
    }
};

STATEWICK_SUITE(TeamworkTest)
#include "teamwork_test.moc"
