#include "core/link/followed_run.h"

namespace statewick::inline linking {

FollowedRun::Update FollowedRun::read(const std::shared_ptr<const LinkedChart>& chart, std::string_view lines,
                                      bool isWhole) {
    Update update;
    if (isWhole || !m_reader) {
        // A reload begins the game's recording afresh, but the past that is known here still holds.
        update.isEdited = m_reader && m_chart != chart;
        update.isAfresh = !update.isEdited;
        m_chart = chart;
        m_reader.emplace(chart->program);
    }
    RecordingReader::Piece piece = m_reader->read(lines);
    update.inputs = std::move(piece.inputs);
    update.hasParted = piece.hasParted;
    if (update.isEdited) {
        // An edit keeps the variant.
        std::erase_if(update.inputs, [](const Input& input) { return input.kind == Input::Kind::Variant; });
    }
    return update;
}

} // namespace statewick::inline linking
