#pragma once

#include "tests/editor/support/editor_window.h"
#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"
#include "tests/support/shell.h"

#include <QAction>
#include <QLabel>

#include <filesystem>

namespace statewick::test {

/// The window beside a project of a module, a chart that uses it, and a scenario; or of all the examples.
class TeamRig : public EditorWindow {
public:
    enum class Files : std::uint8_t { Three, Examples };

    explicit TeamRig(Files files = Files::Three) : EditorWindow(Start::AtStartPage) {
        m_shell.write("statewick.project.json", withQuotes("{`statewickProject`: 1}"));
        if (files == Files::Examples) {
            std::filesystem::copy(sourcePath("resources/examples"), m_shell.path("").toStdString());
            return;
        }
        m_shell.write("senses.fsm.json",
                      withQuotes("{`statewick`: 1, `events`: [`go`, `stop`], `states`: []}"));
        m_shell.write("npcs/guard.fsm.json",
                      withQuotes("{`statewick`: 1, `uses`: [`../senses.fsm.json`], `states`: [{`name`: "
                                 "`Idle`}, {`name`: `Walk`},"
                                 "{`name`: `Camp`, `states`: [{`name`: `Sit`, `id`: `s`}]}], `transitions`: "
                                 "[{`from`: `Idle`, `on`: `go`, `to`: `Walk`, `id`: `1`},"
                                 "{`from`: `Walk`, `on`: `stop`, `to`: `Idle`, `id`: `2`}]}"));
        m_shell.write("tests/npcs/guard.scenario",
                      "chart ../../npcs/guard.fsm.json\nsend go\nexpect in(Walk)\n");
        m_shell.run("format . --layout");
    }

    const Shell& shell() const { return m_shell; }
    void open(const QString& name) { window().openFile(m_shell.path(name)); }
    void trigger(const char* command) { window().findChild<QAction*>(command)->trigger(); }
    std::string read(const QString& name) const { return m_shell.read(name); }
    std::vector<std::string> everything() const {
        return {read("senses.fsm.json"), read("npcs/guard.fsm.json"), read("tests/npcs/guard.scenario")};
    }

    /// In place, as some text editors write.
    void edit(const QString& name, const std::string& from, const std::string& to) const {
        const std::string text = replaced(read(name), withQuotes(from), withQuotes(to));
        QFile file(m_shell.path(name));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(QByteArray::fromStdString(text));
    }

    Finished git(const QString& arguments) const {
        return m_shell.runProgram(
            "git", QStringList{"-c", "user.name=Test", "-c", "user.email=test@example.invalid"} +
                       arguments.split(' '));
    }

    void commit() const {
        git("init -q -b main");
        git("add -A");
        git("commit -q -m edit");
    }

    /// Leaves `main` checked out, and makes the branch `theirs`.
    void diverge(bool hasDriver, const std::function<void()>& ours,
                 const std::function<void()>& theirs) const {
        git("init -q -b main");
        if (hasDriver) {
            m_shell.run("git-setup");
        }
        commit();
        git("checkout -q -b theirs");
        theirs();
        commit();
        git("checkout -q main");
        ours();
        commit();
    }

    template <class Widget>
    static Widget& named(const QWidget& holder, const QString& name) {
        for (Widget* widget : holder.findChildren<Widget*>()) {
            if (widget->accessibleName() == name) {
                return *widget;
            }
        }
        qFatal("Nothing is called %s", qPrintable(name));
    }

    static bool hasText(const QWidget& holder, const QString& part) {
        return std::ranges::any_of(holder.findChildren<QLabel*>(), [&part](const QLabel* label) {
            return label->isVisible() && label->text().contains(part);
        });
    }

private:
    Shell m_shell;
};

} // namespace statewick::test
