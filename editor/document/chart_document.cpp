#include "editor/document/chart_document.h"

#include "core/chart/chart_writer.h"
#include "core/chart/edits/placement_edits.h"
#include "core/chart/relocation.h"
#include "editor/document/opening.h"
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
class ChartDocument::Step : public QUndoCommand {
public:
    Step(ChartDocument& document, const QString& label, Chart after, QString mergeKey)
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
    ChartDocument& m_document;
    Chart m_before;
    Chart m_after;
    QString m_mergeKey;
    bool m_mayMerge;
};

ChartDocument::ChartDocument(DraftedFile opened)
    : Document(opened.file.path, opened.file.knownVersion()),
      m_index(std::make_shared<ChartIndex>(std::move(opened.file.chart))), m_draft(std::move(opened.draft)) {}

bool ChartDocument::applyContent(const QString& label, const DocumentContent& next, const QString& mergeKey) {
    return tryApply(label, std::get<Chart>(next), mergeKey);
}

bool ChartDocument::isStepOpen() {
    return m_isStepOpen && undoStack().canUndo() && stepAt(undoStack().index() - 1).id() >= 0;
}

bool ChartDocument::isSlowToEdit() const {
    // Each edit draws the chart anew.
    constexpr int mostElementsPerKeystroke = 1000;
    return index().tree().size() + std::ssize(*chart().transitions) > mostElementsPerKeystroke;
}

void ChartDocument::apply(const QString& label, Chart next, const QString& mergeKey) {
    tryApply(label, std::move(next), mergeKey);
}

bool ChartDocument::tryApply(const QString& label, const Result<Chart>& next, const QString& mergeKey) {
    return edit(label, editTo(next), mergeKey);
}

bool ChartDocument::edit(const QString& label, ChartEdit edit, const QString& mergeKey) {
    if (!prepare(tr("%1…").arg(label), std::move(edit))) {
        return false;
    }
    if (m_prepared && !m_prepared->diff.empty()) {
        undoStack().push(new Step(*this, label, m_prepared->index->chart(), mergeKey));
    }
    m_prepared.reset();
    return true;
}

void ChartDocument::undo() {
    if (undoStack().canUndo() && prepare(tr("Undoing…"), editTo(stepAt(undoStack().index() - 1).before()))) {
        undoStack().undo();
    }
}

void ChartDocument::redo() {
    if (undoStack().canRedo() && prepare(tr("Redoing…"), editTo(stepAt(undoStack().index()).after()))) {
        undoStack().redo();
    }
}

ChartDocument::Step& ChartDocument::stepAt(int position) {
    // The stack hands out its commands only to be read, but they are this document's own.
    return *static_cast<Step*>(const_cast<QUndoCommand*>(undoStack().command(position)));
}

bool ChartDocument::prepare(const QString& title, ChartEdit edit) {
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

std::function<std::string()> ChartDocument::snapshot() const {
    return [chart = chart()] { return writeChart(chart); };
}

Result<Document::Relocation> ChartDocument::relocateTo(const std::string& newPath) {
    // The name is what `self` means, so a new chart takes that of its first file.
    if (path().empty() && chart().name.empty()) {
        Chart named = chart();
        named.name = QFileInfo(toQString(newPath)).baseName().toStdString();
        apply(tr("Name the chart"), named);
    }
    const ChartMover move = moverBetween(path(), newPath);
    const Chart moved = move(chart());
    const auto adopt = [this, move, moved] {
        // Every version moves, so that an undo neither breaks a path nor brings back the original's id.
        for (int position = 0; position < undoStack().count(); ++position) {
            stepAt(position).relocate(move);
        }
        if (moved != chart()) {
            setChart(moved);
        }
    };
    return Relocation{writeChart(moved), adopt};
}

Result<KnownVersion> ChartDocument::applyFile(QWidget& window) {
    const std::optional<Result<DraftedFile>> read = readForEditing(window, path(), chart().layout);
    if (read && !*read) {
        return read->error();
    }
    if (!read || !tryApply(tr("Reload"), (*read)->file.chart)) {
        return Error{tr("reloading was cancelled").toStdString()};
    }
    return (*read)->file.knownVersion();
}

std::unordered_set<Id> ChartDocument::selectedIds() const {
    std::unordered_set<Id> ids;
    for (const Element& element : m_selection) {
        if (!element.id.empty()) {
            ids.insert(element.id);
        }
    }
    return ids;
}

void ChartDocument::select(std::vector<Element> elements) {
    std::erase_if(elements, [this](const Element& element) { return !contains(element); });
    if (elements != m_selection) {
        m_selection = std::move(elements);
        emit selectionChanged();
    }
}

void ChartDocument::setChart(const Chart& chart) {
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

bool ChartDocument::contains(const Element& element) const {
    switch (element.kind) {
    case Element::Kind::State:
        return m_index->findState(element.id) != nullptr;
    case Element::Kind::Transition:
        return m_index->findTransition(element.id) != nullptr;
    case Element::Kind::Declaration:
        return std::cmp_less(element.index, chart().declared(element.declarationKind).size());
    case Element::Kind::Rule:
        return std::cmp_less(element.index, chart().rules->size());
    case Element::Kind::Variant:
        return std::cmp_less(element.index, chart().variants->size());
    case Element::Kind::Note:
        return isNote(chart().layout, element.id);
    case Element::Kind::Chart:
        break;
    }
    return false;
}

} // namespace statewick
