//! A handshake and the frames after it, with anything done to them on the way in either direction.
//! What arrives whole must be read, and nothing else may be.

#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use minoduel_shared::protocol::{
    ServerId, ServerInfo, Text,
    channel::{Channel, Handshake, PrivateKey},
};

/// The longest Noise message, and what it can carry.
const PART: usize = 65_535;
const PLAIN_PART: usize = PART - 16;
/// Enough to replay and to reorder, and few enough to stay quick.
const MAX_FRAMES: usize = 8;

/// What arrives in place of `frame`. `seen` has the frames that went by before it.
fn pass_on(frame: &[u8], seen: &mut Vec<Vec<u8>>, input: &mut Unstructured) -> Result<Vec<u8>> {
    let mut arrived = frame.to_vec();
    seen.push(frame.to_vec());
    match input.int_in_range(0..=15)? {
        10 => arrived[input.choose_index(frame.len())?] ^= input.arbitrary::<u8>()?,
        11 => arrived.truncate(input.choose_index(frame.len())?),
        12 => arrived.extend(input.arbitrary::<&[u8]>()?),
        13 => arrived.rotate_left(PART.min(frame.len())),
        14 => arrived = input.choose(seen)?.clone(),
        15 => arrived = input.arbitrary()?,
        _ => {}
    }
    Ok(arrived)
}

/// The client's end and the server's, if the client trusts the answer.
fn shake_hands(seen: &mut Vec<Vec<u8>>, input: &mut Unstructured) -> Result<Option<[Channel; 2]>> {
    let key = PrivateKey([input.arbitrary()?; 32]);
    let info = ServerInfo {
        id: input.arbitrary::<Option<u64>>()?.map(ServerId),
        name: Text::lossy(input.arbitrary()?),
        has_password: input.arbitrary()?,
    };
    let (handshake, first) = Handshake::start();
    let first_arrived = pass_on(&first, seen, input)?;
    let Ok((server, answer)) = key.accept(&first_arrived, &info) else {
        assert_ne!(first_arrived, first);
        return Ok(None);
    };
    let answer_arrived = pass_on(&answer, seen, input)?;
    let finished = handshake.finish(&answer_arrived);
    assert_eq!(finished.is_ok(), first_arrived == first && answer_arrived == answer);
    let Ok((client, shown_key, shown_info)) = finished else { return Ok(None) };
    assert_eq!((shown_key, shown_info), (key.public(), info));
    Ok(Some([client, server]))
}

fn run(input: &mut Unstructured) -> Result<()> {
    let mut seen = Vec::new();
    let Some(mut ends) = shake_hands(&mut seen, input)? else { return Ok(()) };
    for _ in 0..MAX_FRAMES {
        let from = input.choose_index(2)?;
        let near = *input.choose(&[64, 64, 64, 64, 64, 64, PLAIN_PART, 2 * PLAIN_PART])?;
        let message = vec![input.arbitrary()?; input.int_in_range(near - 63..=near + 63)?];
        let frame = ends[from].seal(&message);
        let arrived = pass_on(&frame, &mut seen, input)?;
        let opened = ends[1 - from].open(&arrived);
        if arrived != frame {
            // A cut between two parts leaves the start of a message, which its decoder refuses.
            if let Ok(start) = opened {
                assert!(arrived.len() % PART == 0 && frame.starts_with(&arrived));
                assert!(start.len() < message.len() && message.starts_with(&start));
            }
            break;
        }
        assert!(opened == Ok(message));
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = run(&mut Unstructured::new(bytes));
});
