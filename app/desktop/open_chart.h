#pragma once

#include "editor/debugger/debugger.h"
#include "editor/document/file_watch.h"
#include "editor/document/live_check.h"
#include "editor/document/recovery.h"

class QWidget;

namespace statewick {

class Canvas;
class Inspector;
class OutlinePanel;
class ProblemsPanel;
class TransitionsPanel;

/// One open chart: its document, its check and its debugger, and the widgets that show them.
class OpenChart : public QObject {
    Q_OBJECT

public:
    /// `isExample` keeps Save from writing over the file.
    OpenChart(DraftedFile file, bool isExample);
    ~OpenChart() override;

    Document& document() { return m_document; }
    LiveCheck& check() { return m_check; }
    FileWatch& fileWatch() { return m_fileWatch; }
    RecoveryCopy& recoveryCopy() { return m_recoveryCopy; }
    Debugger& debugger() const { return *m_debugger; }
    Simulator& simulator() const { return m_debugger->simulator(); }

    // The window shows these, but they live and die with this.
    Canvas* canvas() const { return m_canvas; }
    QWidget* outline() const;
    QWidget* problems() const;
    TransitionsPanel* transitions() const { return m_transitions; }

    QString title() const;
    /// Whether Save has to ask for a name.
    bool needsName() const { return m_document.path().empty() || m_isExample; }

    /// The machine as it is now; or, with errors or no states, why there is none.
    Result<LiveCheck::Outcome, QString> compileForUse();
    /// Returns why it could not start, if it could not.
    std::optional<QString> startSimulating();

    /// For when a file that it uses or includes, or a scenario, may have changed.
    void recheckOtherFiles();

    /// Reads its file again. Returns the failure, if any.
    [[nodiscard]] std::optional<Error> reload();

    /// Selects it, and brings it into view.
    void show(const Element& element);
    void deleteSelection();
    void renameSelection();

signals:
    /// A problem lies in another file, which the user wants to see.
    void fileWanted(const QString& path);

private:
    void edit(const Place& place);
    void openProblem(const Problem& problem);

    Document m_document;
    LiveCheck m_check;
    FileWatch m_fileWatch{m_document};
    RecoveryCopy m_recoveryCopy{m_document};
    bool m_isExample;

    Canvas* m_canvas;
    OutlinePanel* m_outline;
    Inspector* m_inspector;
    ProblemsPanel* m_problems;
    TransitionsPanel* m_transitions;
    std::unique_ptr<Debugger> m_debugger;
};

} // namespace statewick
