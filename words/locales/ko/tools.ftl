## minoduel engine

input-line = 입력의 { $number }번째 줄
cells-not-piece = 그 칸들은 { $facing } 방향의 { $piece } 미노가 아닙니다
cells-not-free = 칸이 차 있거나 필드 밖입니다
step-clears-too-many = { $step }번째 단계가 4줄보다 많이 지웁니다
perft-result = { $count }가지, { $seconds }초, 초당 { $rate }백만

## The arena

arena-progress = { $played }/{ $rounds } 라운드, { $time } 남음
arena-score = { $won } 대 { $lost }
arena-round = 시드가 { $seed }인 라운드
arena-level = 레벨 { $level }
arena-result = { $first } 대 { $second }: { $rounds }라운드 중 { $rate }% 승리(95% 구간 { $low }%~{ $high }%), 무승부 { $draws }
arena-bot = { $name }: { $wins }승, 미노당 공격 { $attack }줄, 생각 { $ms } ms

## Bots that speak the Tetris Bot Protocol

tbp-not-started = 봇이 시작되지 않았습니다(`{ $command }`)
tbp-failed = 봇이 실패했습니다(`{ $command }`)
bot-thread-stopped = 봇의 스레드가 멈췄습니다
tbp-flush = 줄마다 플러시하나요?
tbp-last-line = 마지막 줄: { $line }
tbp-late = { $seconds }초 안에 `{ $kind }` 메시지를 보내지 않았습니다. { $hint }
tbp-not-sent = `{ $kind }` 메시지를 보내지 않았습니다: { $why }
tbp-no-message = TBP 메시지가 아닌 것을 썼습니다({ $line })
tbp-refused = 규칙을 거부했습니다: { $reason }
tbp-ended = 종료되었습니다({ $status })
tbp-closed = 표준 출력을 닫았습니다
tbp-line-too-long = { $limit }바이트보다 긴 줄을 썼습니다
tbp-too-slow = 너무 오래 걸렸습니다
tbp-not-json = 메모는 표준 오류에 쓰세요
tbp-one-line = 메시지는 한 줄에 JSON 객체 하나입니다
tbp-location = { $piece }, { $orientation } 방향, x { $x }, y { $y }
tbp-illegal = 둘 수 없는 수({ $location })를 제안했습니다: { $why }
tbp-wrong-piece = 놓을 수 있는 미노: { $pieces }
tbp-outside = 필드 밖입니다
tbp-filled = { $cell } 칸이 차 있습니다
tbp-floating = { $cells } 칸이 공중에 떠 있습니다
tbp-unreachable = 이 규칙에서는 { $cells } 칸에 갈 수 없습니다
