#include "editor/debugger/scenario_draft.h"

#include "core/base/text.h"
#include "core/files/fingerprint.h"
#include "core/files/read_file.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"

#include <QFileInfo>
#include <QPlainTextDocumentLayout>
#include <QTextCursor>

#include <algorithm>

namespace statewick {
namespace {

/// Laying out more would hold up the window.
constexpr std::size_t largestScenarioShown = std::size_t{2} << 20;
constexpr std::string_view scenarioByteOrderMark = "\xEF\xBB\xBF";

/// A text document takes these for the end of a line, so it would not give them back.
bool hasParagraphMarks(const QString& text) {
    return text.contains(QChar::ParagraphSeparator) || text.contains(QChar(0xFDD0)) ||
           text.contains(QChar(0xFDD1));
}

} // namespace

ScenarioDraft::ScenarioDraft(std::string path) : m_path(std::move(path)) {
    setDocumentLayout(new QPlainTextDocumentLayout(this));
    setDefaultFont(codeFont());
    followFile();
    connect(this, &QTextDocument::contentsChanged, this, [this] {
        m_known.isSetAside = m_known.isSetAside || availableUndoSteps() < m_stepsToOtherVersion;
    });
}

QString ScenarioDraft::fileName() const {
    return QFileInfo(toQString(m_path)).fileName();
}

std::string ScenarioDraft::text() const {
    // toPlainText() would change a no-break space in a string.
    return toRawText().replace(QChar::ParagraphSeparator, '\n').toStdString();
}

void ScenarioDraft::replaceText(const std::string& text) {
    // What stays the same is left alone, so that the view keeps its place.
    const QString before = toQString(this->text());
    const QString after = toQString(text);
    const auto [oldBegin, newBegin] = std::mismatch(before.begin(), before.end(), after.begin(), after.end());
    const qsizetype head = oldBegin - before.begin();
    const qsizetype tail = std::mismatch(before.rbegin(), std::make_reverse_iterator(oldBegin),
                                         after.rbegin(), std::make_reverse_iterator(newBegin))
                               .first -
                           before.rbegin();
    if (before == after) {
        return;
    }
    QTextCursor cursor(this);
    cursor.beginEditBlock();
    cursor.setPosition(static_cast<int>(head));
    cursor.setPosition(static_cast<int>(before.size() - tail), QTextCursor::KeepAnchor);
    cursor.removeSelectedText();
    cursor.insertText(after.sliced(head, after.size() - head - tail));
    cursor.endEditBlock();
}

void ScenarioDraft::followFile() {
    if (isModified() || (!m_known.fingerprint.empty() && !isOvertaken())) {
        return;
    }
    m_obstacle.clear();
    if (const std::optional<Error> failure = revert()) {
        replaceText({});
        m_known = {};
        m_obstacle = tr("This cannot be shown: %1").arg(toQString(failure->message));
    }
    m_stepsToOtherVersion = 0;
    clearUndoRedoStacks();
    setModified(false);
}

std::optional<Error> ScenarioDraft::revert() {
    const Result<std::string> bytes = readFile(m_path, largestScenarioShown);
    const Result<std::string> read = bytes ? decodeText(*bytes) : bytes.error();
    if (!read) {
        return read.error();
    }
    if (hasParagraphMarks(toQString(*read))) {
        return Error{tr("it has a paragraph separator; edit it in a text editor").toStdString()};
    }
    m_hasWindowsLineEnds = bytes->find('\r') != std::string::npos;
    m_hasByteOrderMark = bytes->starts_with(scenarioByteOrderMark);
    replaceText(*read);
    if (std::string fingerprint = fingerprintOf(*read); fingerprint != m_known.fingerprint) {
        m_stepsToOtherVersion = availableUndoSteps();
        m_known.fingerprint = std::move(fingerprint);
    }
    m_known.isSetAside = false;
    setModified(false);
    return std::nullopt;
}

Result<std::string> ScenarioDraft::save() {
    const std::string typed = text();
    // A pasted control character would make a file that cannot be read back.
    if (const Result<std::string> readable = decodeText(typed); !readable) {
        return readable.error();
    }
    const std::string bytes = std::string(m_hasByteOrderMark ? scenarioByteOrderMark : "") +
                              join(split(typed, '\n'), m_hasWindowsLineEnds ? "\r\n" : "\n");
    Result<std::string> copy = saveOver(m_path, bytes, m_known);
    if (copy) {
        m_known = {fingerprintOf(typed)};
        m_stepsToOtherVersion = 0;
        setModified(false);
    }
    return copy;
}

} // namespace statewick
