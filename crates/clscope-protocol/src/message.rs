//! Typed messages, and the envelope in which the core carries one without knowing its type.

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::codec;

/// A type that crosses between the processes: a feature's settings, an event or a question.
pub trait Message: Serialize + DeserializeOwned {
    /// Tells it from every other type.
    const TOPIC: u32;
}

/// A message for which the thread stops until the supervisor has answered.
pub trait Question: Message {
    /// What comes back.
    type Answer: Serialize + DeserializeOwned;
}

/// Implements [`Message`] for each type, and [`Question`] for each `Type => Answer`.
macro_rules! messages {
    ($($name:ident $(=> $answer:ty)?),* $(,)?) => {$(
        impl $crate::message::Message for $name {
            const TOPIC: u32 = $crate::message::topic(concat!(module_path!(), stringify!($name)));
        }

        $(impl $crate::message::Question for $name {
            type Answer = $answer;
        })?
    )*};
}
pub(crate) use messages;

/// The FNV-1a hash of a type's path. Its top bit is set, which no other key in a record has.
pub(crate) const fn topic(path: &str) -> u32 {
    let (mut hash, mut rest) = (0x811c_9dc5_u32, path.as_bytes());
    while let [byte, tail @ ..] = rest {
        (hash, rest) = ((hash ^ *byte as u32).wrapping_mul(0x0100_0193), tail);
    }
    hash | 1 << 31
}

/// A [`Message`] of any type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Envelope<'a> {
    pub(crate) topic: u32,
    pub(crate) bytes: Cow<'a, [u8]>,
}

impl Envelope<'_> {
    /// Wraps a message.
    pub fn new<M: Message>(message: &M) -> Self {
        Self { topic: M::TOPIC, bytes: codec::encode(message).into() }
    }

    /// The message, if it is of this type.
    #[inline]
    pub fn read<M: Message>(&self) -> Option<M> {
        (self.topic == M::TOPIC).then(|| codec::decode(&self.bytes))?
    }

    /// The bytes of what `answer` returns, if this is a question of its type.
    pub fn answer<Q: Question>(&self, answer: impl FnOnce(Q) -> Q::Answer) -> Option<Vec<u8>> {
        self.read().map(|question| codec::encode(&answer(question)))
    }
}

#[cfg(test)]
mod tests {
    use serde::{Deserialize, Serialize};

    use super::Envelope;
    use crate::codec;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Double(u32);
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Other(u32);
    messages!(Double => u32, Other);

    #[test]
    fn an_envelope_opens_only_as_its_own_type() {
        let envelope = Envelope::new(&Double(4));
        assert_eq!((envelope.read(), envelope.read::<Other>()), (Some(Double(4)), None));
    }

    #[test]
    fn only_a_question_of_the_right_type_is_answered() {
        let double = |Double(number)| 2 * number;
        let answer = Envelope::new(&Double(4)).answer(double).unwrap();
        assert_eq!(codec::decode(&answer), Some(8u32));
        assert_eq!(Envelope::new(&Other(4)).answer(double), None);
    }
}
