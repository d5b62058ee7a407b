#include "editor/document/document.h"

#include "core/chart/chart_writer.h"
#include "core/chart/edits/placement_edits.h"
#include "core/chart/relocation.h"
#include "editor/document/saving.h"
#include "editor/widgets/qt_strings.h"

#include <QFileInfo>

namespace statewick {
namespace {

ChartEdit editTo(Result<Chart> next) {
    return [next = std::move(next)](const ChartIndex&) { return next; };
}

/// Gives any version of a chart as it has to be once it is saved in another file.
using ChartMover = std::function<Chart(const Chart&)>;

ChartMover moverBetween(const std::string& oldFile, const std::string& newFile) {
    // Where no original stays behind, it is the same chart, and players' saves of it still fit.
    std::optional<Chart> identity;
    if (!isSameFile(oldFile, newFile)) {
        if (const Result<ChartFile> replaced = readChartFile(newFile)) {
            identity = replaced->chart;
        } else if (QFileInfo::exists(toQString(oldFile))) {
            identity.emplace().id = randomId();
        }
    }
    return [oldFile, newFile, identity](const Chart& chart) {
        Chart moved = relocated(chart, oldFile, newFile);
        if (identity) {
            moved.id = identity->id;
            moved.exportTarget = identity->exportTarget;
        }
        return moved;
    };
}

} // namespace

/// The only undo command: the chart before and after, which share whatever did not change.
class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const QString& label, Chart after, QString mergeKey)
        : QUndoCommand(label), m_document(document), m_before(document.chart()), m_after(std::move(after)),
          m_mergeKey(std::move(mergeKey)), m_mayMerge(std::exchange(document.m_isStepOpen, true)) {}

    const Chart& before() const { return m_before; }
    const Chart& after() const { return m_after; }

    void relocate(const ChartMover& move) {
        m_before = move(m_before);
        m_after = move(m_after);
    }

    void undo() override {
        m_document.closeStep();
        m_document.setChart(m_before);
    }
    void redo() override { m_document.setChart(m_after); }
    int id() const override { return m_mergeKey.isEmpty() ? -1 : 0; }

    bool mergeWith(const QUndoCommand* command) override {
        const auto* next = static_cast<const Step*>(command);
        if (next->m_mergeKey != m_mergeKey || !next->m_mayMerge) {
            return false;
        }
        m_after = next->m_after;
        setObsolete(m_after == m_before);
        return true;
    }

private:
    Document& m_document;
    Chart m_before;
    Chart m_after;
    QString m_mergeKey;
    bool m_mayMerge;
};

Document::Document(DraftedFile opened, QObject* parent)
    : QObject(parent), m_index(std::make_shared<ChartIndex>(std::move(opened.file.chart))),
      m_draft(std::move(opened.draft)), m_path(std::move(opened.file.path)),
      m_known(opened.file.knownVersion()) {}

void Document::apply(const QString& label, Chart next, const QString& mergeKey) {
    tryApply(label, std::move(next), mergeKey);
}

bool Document::tryApply(const QString& label, const Result<Chart>& next, const QString& mergeKey) {
    return edit(label, editTo(next), mergeKey);
}

bool Document::edit(const QString& label, ChartEdit edit, const QString& mergeKey) {
    if (!prepare(tr("%1…").arg(label), std::move(edit))) {
        return false;
    }
    if (m_prepared && !m_prepared->diff.empty()) {
        m_undoStack.push(new Step(*this, label, m_prepared->index->chart(), mergeKey));
    }
    m_prepared.reset();
    return true;
}

void Document::undo() {
    if (m_undoStack.canUndo() && prepare(tr("Undoing…"), editTo(stepAt(m_undoStack.index() - 1).before()))) {
        m_undoStack.undo();
    }
}

void Document::redo() {
    if (m_undoStack.canRedo() && prepare(tr("Redoing…"), editTo(stepAt(m_undoStack.index()).after()))) {
        m_undoStack.redo();
    }
}

Document::Step& Document::stepAt(int position) {
    // The stack hands out its commands only to be read, but they are this document's own.
    return *static_cast<Step*>(const_cast<QUndoCommand*>(m_undoStack.command(position)));
}

bool Document::prepare(const QString& title, ChartEdit edit) {
    const std::shared_ptr<const ChartIndex> before = m_index;
    std::optional<Result<ChartVersion>> version =
        m_viewer.window
            ? prepareVersion(*m_viewer.window, title, before, std::move(edit), m_viewer.makeDrafter())
            : versionAfter(*before, edit(*before));
    // The file may have been reloaded in the meantime.
    if (!version || m_index != before) {
        return false;
    }
    if (!*version) {
        emit refused(toQString(version->error().message));
        return false;
    }
    m_prepared = std::move(**version);
    return true;
}

std::optional<Error> Document::saveAs(const std::string& path) {
    const ChartMover move = moverBetween(m_path, path);
    const Chart moved = move(chart());
    const Result<QString> notice = saveDocument(m_path, path, writeChart(moved), m_known);
    if (!notice) {
        return notice.error();
    }
    // Every version moves, so that an undo neither breaks a path nor brings back the original's id.
    for (int position = 0; position < m_undoStack.count(); ++position) {
        stepAt(position).relocate(move);
    }
    m_path = path;
    if (moved != chart()) {
        setChart(moved);
    }
    m_undoStack.setClean();
    emit saved();
    if (!notice->isEmpty()) {
        emit noticed(*notice);
    }
    return std::nullopt;
}

bool Document::reload(const ChartFile& file) {
    if (!tryApply(tr("Reload"), file.chart)) {
        return false;
    }
    m_known = file.knownVersion();
    m_undoStack.setClean();
    return true;
}

std::unordered_set<Id> Document::selectedIds() const {
    std::unordered_set<Id> ids;
    for (const Element& element : m_selection) {
        if (!element.id.empty()) {
            ids.insert(element.id);
        }
    }
    return ids;
}

void Document::select(std::vector<Element> elements) {
    std::erase_if(elements, [this](const Element& element) { return !contains(element); });
    if (elements != m_selection) {
        m_selection = std::move(elements);
        emit selectionChanged();
    }
}

void Document::setChart(const Chart& chart) {
    ChartVersion version = m_prepared ? std::move(*m_prepared) : std::move(*versionAfter(*m_index, chart));
    m_prepared.reset();
    // Whoever hears of the change may still point into the last version.
    const std::shared_ptr<const ChartIndex> before = std::exchange(m_index, version.index);
    m_draft = std::move(version.draft);
    const auto isGone = [this](const Element& element) { return !contains(element); };
    const bool lostSelection = std::erase_if(m_selection, isGone) > 0;
    emit changed(version.diff);
    if (lostSelection) {
        emit selectionChanged();
    }
}

bool Document::contains(const Element& element) const {
    switch (element.kind) {
    case Element::Kind::State:
        return m_index->findState(element.id) != nullptr;
    case Element::Kind::Transition:
        return m_index->findTransition(element.id) != nullptr;
    case Element::Kind::Declaration:
        return std::cmp_less(element.index, chart().declared(element.declarationKind).size());
    case Element::Kind::Rule:
        return std::cmp_less(element.index, chart().rules->size());
    case Element::Kind::Note:
        return isNote(chart().layout, element.id);
    case Element::Kind::Chart:
        break;
    }
    return false;
}

} // namespace statewick
